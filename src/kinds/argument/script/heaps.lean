-- From a formula for the nim value to the winner. The lemmas about sums of heaps come before.

--@ nimValue
def nimValue (n : Nat) : Nat := if n = 0 then 0 else (heapValue n).toNat

--@ AllSmall
/-- No heap has a value over 1. -/
def AllSmall (l : List Nat) : Prop := ∀ n ∈ l, nimValue n ≤ 1

--@ values
def totalOf : List Int → Int
  | [] => 0
  | x :: l => l.foldl (fun t y => xorOf t (heapValue y)) (heapValue x)

-- `A` is what is asked of the params, and `M` says whether play is misère.
def ValueIsSound (A : Prop) (n : Int) := A → 0 ≤ n → 0 ≤ heapValue n ∧ heapValue 0 = 0
def MoveWorks (A M : Prop) (n a) := A → 1 ≤ n → Playable n a →
  AllOf (fun x => 0 ≤ x ∧ x < n) (leftBy n a) ∧
  (AllOf (0 ≤ heapValue ·) (leftBy n a) → totalOf (leftBy n a) ≠ heapValue n) ∧
  (M → heapValue n ≤ 1 → AllOf (heapValue · ≤ 1) (leftBy n a))
def RepliesWork (A M : Prop) (n v) (l : List (Prop × Action)) := A → 1 ≤ n → 0 ≤ v ∧ v < heapValue n →
  AllOf (fun r => r.1 → Playable n r.2 ∧ totalOf (leftBy n r.2) = v ∧
    (M → v ≤ 1 → AllOf (heapValue · ≤ 1) (leftBy n r.2))) l ∧ AnyOf (·.1) l

def Small (l : List Int) := ∀ x ∈ l, nimValue x.toNat ≤ 1

/-- What misère play asks of one heap, beside `RightAt`. -/
def TameAt (n : Nat) := (nimValue n ≤ 1 → ∀ a, Playable n a → Small (leftBy n a)) ∧
  ∀ v, v ≤ 1 → v < nimValue n → ∃ a, Playable n a ∧ worthOf (leftBy n a) = v ∧ Small (leftBy n a)

theorem every_heap {A M} {l : Int → Int → _} (values : ∀ n, ValueIsSound A n) (moves : ∀ n a, MoveWorks A M n a)
    (replies : ∀ n v, RepliesWork A M n v (l n v)) (h : A) (n : Nat) (z : 0 < n) : RightAt n ∧ (M → TameAt n) := by
  have value (x : Int) (k : 0 ≤ x) : heapValue x = nimValue x.toNat := by
    have := values x h k
    rw [nimValue, Int.toNat_of_nonneg k]; grind
  have total (l : List Int) (k : ∀ x ∈ l, 0 ≤ x) : totalOf l = worthOf l := by
    have fold (l : List Int) (t : Nat) (k : ∀ x ∈ l, 0 ≤ x) :
        l.foldl (fun t y => xorOf t (heapValue y)) t = (t ^^^ worthOf l : Nat) := by
      induction l generalizing t with
      | nil => exact congrArg _ (Nat.xor_zero t).symm
      | cons x l i =>
        rw [List.foldl, value x (k x (.head _)), worthOf_cons, ← Nat.xor_assoc]
        exact i _ fun y m => k y (.tail _ m)
    cases l with
    | nil => rfl
    | cons x l => rw [totalOf, value x (k x (.head _))]; exact fold l _ fun y m => k y (.tail _ m)
  have own : heapValue n = nimValue n := value n (by omega)
  have move a := moves n a h (by omega)
  simp only [allOf_iff] at move
  have natural {a} (l : Playable n a) x m := ((move a l).1 x m).1
  have small {a} (l : Playable n a) (s : ∀ x ∈ leftBy n a, heapValue x ≤ 1) : Small (leftBy n a) :=
    fun x m => by have := s x m; have := value x (natural l x m); omega
  have reach v (k : v < nimValue n) : ∃ a, Playable n a ∧ worthOf (leftBy n a) = v ∧ (M → v ≤ 1 → Small (leftBy n a)) := by
    have ⟨works, applies⟩ := replies n v h (by omega) (by omega)
    have ⟨r, m, c⟩ := anyOf_iff.mp applies
    have ⟨l, t, s⟩ := allOf_iff.mp works r m c
    have := total _ (natural l)
    exact ⟨_, l, by omega, fun m k => small l (allOf_iff.mp (s m (by omega)))⟩
  refine ⟨⟨fun a l => (move a l).1, fun v k => ⟨fun ⟨a, l, e⟩ => ?_, fun k => (reach v k).imp fun _ r => ⟨r.1, r.2.1⟩⟩⟩,
    fun m => ⟨fun k a l => small l ((move a l).2.2 m (by omega)),
      fun v s k => (reach v k).imp fun _ r => ⟨r.1, r.2.1, r.2.2 m s⟩⟩⟩
  have := (move a l).2.1 fun x m => (values x h (natural l x m)).1
  have := total _ (natural l)
  omega

--@ normal
theorem byValues {A} {l : Int → Int → _} (values : ∀ n, ValueIsSound A n) (moves : ∀ n a, MoveWorks A False n a)
    (replies : ∀ n v, RepliesWork A False n v (l n v)) (h : A) (heaps : List Nat) :
    (Lose (start (heaps.map Int.ofNat)) ↔ nimSum (heaps.map nimValue) = 0) ∧
    (Win (start (heaps.map Int.ofNat)) ↔ nimSum (heaps.map nimValue) ≠ 0) :=
  by_nim_sum heaps fun _ _ n z _ => (every_heap values moves replies h n z).1

macro "heapByHeap" : tactic => `(tactic| (
  simp only [List.map, nimValue, heapValue, THE_OPENED*] <;> decide +kernel))

--@ misere
theorem xor_le_one {a b : Nat} (f : a ≤ 1) (g : b ≤ 1) : a ^^^ b ≤ 1 :=
  Nat.le_of_lt_succ (@Nat.xor_lt_two_pow a b 1 (by omega) (by omega))

theorem Small.worth {l} (h : Small l) : worthOf l ≤ 1 := by
  induction l with
  | nil => exact Nat.zero_le _
  | cons x l i => exact xor_le_one (h x (.head _)) (i fun y m => h y (.tail _ m))

theorem small_withHeaps {l m} : Small (withHeaps l m) ↔ Small m ∧ Small l := by
  have := nimValue_zero
  simp only [Small, (withHeaps_perm l m).mem_iff]; grind

/-- Play as in the normal game, but leave an odd number of ones once no value is over 1. -/
theorem misere_play (right : ∀ n, 0 < n → RightAt n ∧ TameAt n) (p : Position) (h : ∀ x ∈ p.theHeaps, 0 < x) :
    ((Small p.theHeaps ↔ worthOf p.theHeaps ≠ 0) → Lose p) ∧ (¬ (Small p.theHeaps ↔ worthOf p.theHeaps ≠ 0) → Win p) := by
  induction e : weightOf p.theHeaps using Nat.strongRecOn generalizing p with | _ w i
  -- A heap, the others, and what each move on it leads to.
  have heap {x} (m : x ∈ p.theHeaps) : ∃ (n : Nat) (r : List Int), x = n ∧ RightAt n ∧ TameAt n ∧
      worthOf p.theHeaps = nimValue n ^^^ worthOf r ∧ (Small p.theHeaps ↔ nimValue n ≤ 1 ∧ Small r) ∧
      ∀ a, Playable n a → Move p (leaving p n (leftBy n a)) ∧
        ((Small (leftBy n a) ∧ Small r ↔ worthOf (leftBy n a) ≠ worthOf r) → Lose (leaving p n (leftBy n a))) ∧
        (¬ (Small (leftBy n a) ∧ Small r ↔ worthOf (leftBy n a) ≠ worthOf r) → Win (leaving p n (leftBy n a))) := by
    obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (Int.le_of_lt (h x m))
    have z : 0 < n := by have := h _ m; omega
    have ⟨r, t⟩ := right n z
    have perm := withoutHeap_perm m
    refine ⟨n, withoutHeap n p.theHeaps, rfl, r, t, worthOf_perm perm, by simp [Small, perm.mem_iff], fun a l => ?_⟩
    have ⟨b, c, j⟩ := legal_of_playable m a l
    have next := i _ (e ▸ weightOf_leaving m z (r.1 a l)) _ (fun x k => by
      have := r.1 a l x; have := h x; have := perm.mem_iff (a := x)
      have := (withHeaps_perm ..).mem_iff.mp k
      grind) rfl
    have zero {a b : Nat} : a ^^^ b = 0 ↔ a = b := ⟨fun h => (xor_eq_zero h).symm, fun h => h ▸ Nat.xor_self a⟩
    simp only [leaving, small_withHeaps, worthOf_withHeaps, ne_eq, zero] at next
    exact ⟨⟨rfl, b, c, j.symm⟩, next⟩
  have zero {a b : Nat} : a ^^^ b = 0 ↔ a = b := ⟨fun h => (xor_eq_zero h).symm, fun h => h ▸ Nat.xor_self a⟩
  have any {q} (m : Move p q) (s : Small p.theHeaps ∨ worthOf p.theHeaps = 0) :
      ((Small p.theHeaps ↔ worthOf p.theHeaps ≠ 0) → Win q) ∧ (¬ (Small p.theHeaps ↔ worthOf p.theHeaps ≠ 0) → Lose q) := by
    obtain ⟨_, a, l, rfl⟩ := m
    obtain ⟨x, m, l, j⟩ := playable_of_legal a l
    obtain ⟨n, r, rfl, right, tame, worth, small, next⟩ := heap m
    have changes : worthOf (leftBy n a) ≠ nimValue n := fun c => Nat.lt_irrefl _ ((right.2 _ (Nat.le_refl _)).mp ⟨a, l, c⟩)
    have := (next a l).2; have := fun k => tame.1 k a l
    have := Small.worth (l := r); have := Small.worth (l := leftBy n a)
    simp only [j, worth, ne_eq, zero] at s ⊢
    clear i heap next right tame zero; grind
  have large (s : ¬ Small p.theHeaps) : ∃ x ∈ p.theHeaps, 0 < nimValue x.toNat := by grind [Small]
  refine ⟨fun s => .byMoves ?_ fun q m => (any m (by grind)).1 s, fun s => ?_⟩
  · obtain ⟨x, m, k⟩ : ∃ x ∈ p.theHeaps, 0 < nimValue x.toNat :=
      if z : worthOf p.theHeaps = 0 then large fun k => s.mp k z
      else (lower_a_heap (Nat.pos_of_ne_zero z)).imp fun _ k => ⟨k.1, Nat.zero_lt_of_lt k.2⟩
    obtain ⟨n, r, rfl, right, _, _, _, next⟩ := heap m
    exact ((right.2 0 (Nat.zero_le _)).mpr k).elim fun a l => ⟨_, (next a l.1).1⟩
  by_cases z : worthOf p.theHeaps = 0
  · rcases over_or_move p with ⟨_, o⟩ | ⟨q, m⟩
    · exact .byEnding (.inr ⟨rfl, (o.resolve_left nofun).2.1, rfl⟩)
    · exact .byMove m ((any m (.inr z)).2 s)
  obtain ⟨x, m, k⟩ := lower_a_heap (Nat.pos_of_ne_zero z)
  obtain ⟨n, r, rfl, right, tame, worth, small, next⟩ := heap m
  rw [worth, Nat.zero_xor, Nat.xor_comm, Int.toNat_natCast, xor_cancel] at k
  by_cases rest : Small r
  · have : ¬ nimValue n ≤ 1 := fun k => s ⟨fun _ => z, fun _ => small.mpr ⟨k, rest⟩⟩
    have ⟨a, l, v, k⟩ := tame.2 (1 - worthOf r) (by omega) (by omega)
    exact .byMove (next a l).1 ((next a l).2.1 ⟨fun _ => by omega, fun _ => ⟨k, rest⟩⟩)
  · have ⟨a, l, v⟩ := (right.2 _ (Nat.le_of_lt k)).mpr k
    exact .byMove (next a l).1 ((next a l).2.1 (by simp [rest, v]))

theorem byValues {A} {l : Int → Int → _} (values : ∀ n, ValueIsSound A n) (moves : ∀ n a, MoveWorks A True n a)
    (replies : ∀ n v, RepliesWork A True n v (l n v)) (h : A) (heaps : List Nat) :
    (Lose (start (heaps.map Int.ofNat)) ↔ (AllSmall heaps ↔ nimSum (heaps.map nimValue) ≠ 0)) ∧
    (Win (start (heaps.map Int.ofNat)) ↔ ¬ (AllSmall heaps ↔ nimSum (heaps.map nimValue) ≠ 0)) := by
  have s := misere_play (fun n z => (every_heap values moves replies h n z).imp_right (· trivial))
    (start (heaps.map Int.ofNat)) fun x m => by have := (withHeaps_perm ..).mem_iff.mp m; grind
  have worth : worthOf (start (heaps.map Int.ofNat)).theHeaps = nimSum (heaps.map nimValue) := by
    rw [start, worthOf_withHeaps, worthOf, List.map_map]; exact Nat.xor_zero _
  have small : Small (start (heaps.map Int.ofNat)).theHeaps ↔ AllSmall heaps := by
    rw [start, small_withHeaps]; simp [Small, AllSmall]
  rw [worth, small] at s
  exact ⟨⟨fun l => Classical.byContradiction fun z => (s.2 z).not_lose l, s.1⟩, fun w z => w.not_lose (s.1 z), s.2⟩

macro "heapByHeap" : tactic => `(tactic| (
  simp only [List.map, AllSmall, nimValue, heapValue, THE_OPENED*] <;> decide +kernel))
