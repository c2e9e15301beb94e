-- The Sprague-Grundy theorem for lists of heaps. After the first part the script says what a move
-- does to one heap: `Playable`, `leftBy`, `mostParts`, and the three lemmas that tie them to the rules.

--@ leaving
/-- The position `p`, with the heaps `l` in place of one of size `n`. -/
def leaving (p : Position) (n : Int) (l : List Int) : Position :=
  ⟨withHeaps (withoutHeap n p.theHeaps) l⟩

--@ lemmas
def worthOf (l : List Int) : Nat := nimSum (l.map fun x => nimValue x.toNat)

theorem worthOf_cons {x l} : worthOf (x :: l) = nimValue x.toNat ^^^ worthOf l := rfl

theorem nimValue_zero : nimValue 0 = 0 := by first | decide +kernel | rfl

/-- Some move on a heap of `n` leaves heaps with the nim-sum `v`. -/
def Attains (n v : Nat) : Prop := ∃ a, Playable n a ∧ worthOf (leftBy n a) = v

def Shrinks (n : Nat) : Prop := ∀ a, Playable n a → ∀ x ∈ leftBy n a, 0 ≤ x ∧ x < n

/-- `m` is the least number that is not in `S`. -/
def IsMex (S : Nat → Prop) (m : Nat) : Prop := ∀ v, v ≤ m → (S v ↔ v < m)

/-- All that the theorem asks of one heap. -/
def RightAt (n : Nat) : Prop := Shrinks n ∧ IsMex (Attains n) (nimValue n)

theorem xor_cancel (a b : Nat) : a ^^^ (a ^^^ b) = b := by simp [← Nat.xor_assoc]

theorem xor_left_comm (a b c : Nat) : a ^^^ (b ^^^ c) = b ^^^ (a ^^^ c) := by ac_rfl

theorem xor_eq_zero {a b : Nat} (h : a ^^^ b = 0) : b = a := by
  rw [← xor_cancel a b, h, Nat.xor_zero]

/-- Whatever is below a nim-sum can be had by lowering one of its terms. -/
theorem lower_one {a b v : Nat} (h : v < a ^^^ b) : v ^^^ b < a ∨ v ^^^ a < b := by
  generalize e : a ^^^ b = s at h
  induction s using Nat.strongRecOn generalizing a b v with | _ s i
  have half : a / 2 ^^^ b / 2 = s / 2 := by rw [← e, Nat.xor_div_two]
  have x := @Nat.xor_div_two v a
  have y := @Nat.xor_div_two v b
  by_cases l : v / 2 < s / 2
  · have := i (s / 2) (by omega) half l
    omega
  · have same : v / 2 = a / 2 ^^^ b / 2 := by omega
    rw [same, Nat.xor_comm (_ ^^^ _), xor_cancel] at x
    rw [same, Nat.xor_assoc, Nat.xor_self, Nat.xor_zero] at y
    have := e ▸ @Nat.xor_mod_two_eq_one a b
    have := @Nat.xor_mod_two_eq_one v a
    have := @Nat.xor_mod_two_eq_one v b
    omega

theorem lower_a_heap {l v} (h : v < worthOf l) :
    ∃ x ∈ l, v ^^^ worthOf l ^^^ nimValue x.toNat < nimValue x.toNat := by
  induction l generalizing v with
  | nil => cases h
  | cons x l i =>
    rw [worthOf_cons] at h ⊢
    rcases lower_one h with k | k
    · refine ⟨x, .head _, ?_⟩
      rwa [Nat.xor_comm, xor_left_comm, xor_cancel]
    · have ⟨y, m, k⟩ := i k
      exact ⟨y, .tail _ m, by rwa [← Nat.xor_assoc]⟩

theorem withHeap_perm (x l) : (withHeap x l).Perm (x :: l) := by
  induction l with
  | nil => exact .refl _
  | cons y l i => unfold withHeap; split; exact (i.cons y).trans (.swap ..); exact .refl _

theorem withHeaps_perm (l m) : (withHeaps l m).Perm (m.filter (· ≠ 0) ++ l) := by
  induction m with
  | nil => exact .refl _
  | cons x m i =>
    show (if x = 0 then withHeaps l m else withHeap x (withHeaps l m)).Perm _
    by_cases e : x = 0
    · simpa [e] using i
    · simpa [e] using (withHeap_perm ..).trans (i.cons x)

theorem withoutHeap_perm {x} {l : List Int} (h : x ∈ l) : l.Perm (x :: withoutHeap x l) := by
  induction l with
  | nil => cases h
  | cons y l i =>
    unfold withoutHeap; split
    · subst x; exact .refl _
    · exact ((i (by simp_all)).cons y).trans (.swap ..)

theorem worthOf_perm {l m : List Int} (h : l.Perm m) : worthOf l = worthOf m :=
  (h.map _).foldr_eq' (fun x _ y _ z => xor_left_comm y x z) 0

theorem worthOf_withHeaps (l m) : worthOf (withHeaps l m) = worthOf m ^^^ worthOf l := by
  rw [worthOf_perm (withHeaps_perm l m)]
  induction m with
  | nil => exact (Nat.zero_xor _).symm
  | cons x m i => by_cases e : x = 0 <;> simp_all [worthOf_cons, nimValue_zero, Nat.xor_assoc]

theorem worthOf_leaving {p : Position} {n} (h : n ∈ p.theHeaps) (l) :
    worthOf (leaving p n l).theHeaps = worthOf p.theHeaps ^^^ nimValue n.toNat ^^^ worthOf l := by
  rw [leaving, worthOf_withHeaps, worthOf_perm (withoutHeap_perm h), worthOf_cons,
    Nat.xor_comm (_ ^^^ _) (nimValue _), xor_cancel, Nat.xor_comm]

/-- Play ends, since a heap outweighs all that a move can leave of it. -/
def weightOf (l : List Int) : Nat := (l.map fun x => (mostParts + 1) ^ x.toNat).sum

theorem weightOf_le {l : List Int} {n : Nat} (h : ∀ x ∈ l, x ≤ n) :
    weightOf l ≤ l.length * (mostParts + 1) ^ n := by
  induction l with
  | nil => exact Nat.zero_le _
  | cons x l i =>
    have ⟨a, b⟩ := List.forall_mem_cons.mp h
    rw [List.length_cons, Nat.succ_mul, Nat.add_comm]
    exact Nat.add_le_add (Nat.pow_le_pow_right (Nat.succ_pos _) (Int.toNat_le.mpr a)) (i b)

theorem weightOf_leaving {p : Position} {n : Nat} {a} (h : ↑n ∈ p.theHeaps) (z : 0 < n)
    (s : ∀ x ∈ leftBy n a, 0 ≤ x ∧ x < n) :
    weightOf (leaving p n (leftBy n a)).theHeaps < weightOf p.theHeaps := by
  have same {l m : List Int} (h : l.Perm m) : weightOf l = weightOf m := (h.map _).sum_nat
  rw [leaving, same (withHeaps_perm ..), same (withoutHeap_perm h), weightOf, List.map_append,
    List.sum_append]
  refine Nat.add_lt_add_right (Nat.lt_of_le_of_lt (weightOf_le (n := n - 1) fun x m => ?_) ?_) _
  · have := s x (List.mem_filter.mp m).1
    omega
  · show _ < (mostParts + 1) ^ n
    rw [show (mostParts + 1) ^ n = (mostParts + 1) * (mostParts + 1) ^ (n - 1) by
      rw [← Nat.pow_succ']; congr 1; omega]
    exact Nat.mul_lt_mul_of_pos_right
      (Nat.lt_succ_of_le (Nat.le_trans (List.length_filter_le ..) (few_parts n a)))
      (Nat.pow_pos (Nat.succ_pos _))

--@ theorem
/-- Sprague and Grundy. -/
theorem sprague_grundy (p : Position)
    (h : ∀ x ∈ p.theHeaps, 0 < x ∧ ∀ n : Nat, 0 < n → n ≤ x → RightAt n) :
    (worthOf p.theHeaps = 0 → Lose p) ∧ (worthOf p.theHeaps ≠ 0 → Win p) := by
  generalize e : weightOf p.theHeaps = w
  induction w using Nat.strongRecOn generalizing p with | _ w i
  have heap {x} (m : x ∈ p.theHeaps) : ∃ n : Nat, x = n ∧ 0 < n ∧ RightAt n :=
    have ⟨_, r⟩ := h x m
    ⟨x.toNat, by omega, by omega, r _ (by omega) (by omega)⟩
  have next {n : Nat} {a} (m : ↑n ∈ p.theHeaps) (z : 0 < n) (r : RightAt n) (l : Playable n a) :=
    i _ (e ▸ weightOf_leaving m z (r.1 a l)) _ (fun x k => by
      rcases List.mem_append.mp ((withHeaps_perm ..).mem_iff.mp k) with k | k
      · have ⟨k, (_ : x ≠ 0)⟩ := (List.mem_filter.mp k).imp_right of_decide_eq_true
        have := r.1 a l x k
        exact ⟨by omega, fun j z _ => (h _ m).2 j z (by omega)⟩
      · exact h x ((withoutHeap_perm m).mem_iff.mpr (.tail _ k))) rfl
  refine ⟨fun z => (over_or_move p).elim (fun ⟨r, o⟩ => ?_) (.byMoves · fun q ⟨_, a, l, k⟩ => ?_),
    fun z => ?_⟩
  · exact .byEnding (.inr ⟨rfl, (o.resolve_left nofun).2.1, rfl⟩)
  · obtain ⟨x, m, l, j⟩ := playable_of_legal a l
    obtain ⟨n, rfl, y, r⟩ := heap m
    rw [k, j]
    refine (next m y r l).2 fun c => ?_
    rw [worthOf_leaving m, z, Nat.zero_xor] at c
    exact Nat.lt_irrefl _ ((r.2 _ (Nat.le_refl _)).mp ⟨a, l, xor_eq_zero c⟩)
  · obtain ⟨x, m, k⟩ := lower_a_heap (Nat.pos_of_ne_zero z)
    obtain ⟨n, rfl, y, r⟩ := heap m
    obtain ⟨a, l, v⟩ := (r.2 _ (Nat.le_of_lt k)).mpr k
    obtain ⟨b, c, j⟩ := legal_of_playable m a l
    refine .byMove ⟨rfl, b, c, j.symm⟩ ((next m y r l).1 ?_)
    rw [worthOf_leaving m, v, Nat.zero_xor, Nat.xor_self]

theorem by_nim_sum (l : List Nat) (h : ∀ x ∈ l, ∀ n, 0 < n → n ≤ x → RightAt n) :
    (Lose (start (l.map Int.ofNat)) ↔ nimSum (l.map nimValue) = 0) ∧
    (Win (start (l.map Int.ofNat)) ↔ nimSum (l.map nimValue) ≠ 0) := by
  have s := sprague_grundy (start (l.map Int.ofNat)) fun x m => by
    replace m := (withHeaps_perm ..).mem_iff.mp m
    simp only [List.append_nil, List.mem_filter, List.mem_map, decide_eq_true_eq] at m
    obtain ⟨⟨n, m, (rfl : (n : Int) = x)⟩, _⟩ := m
    exact ⟨by omega, fun j z _ => h n m j z (by omega)⟩
  have e : worthOf (start (l.map Int.ofNat)).theHeaps = nimSum (l.map nimValue) := by
    rw [start, worthOf_withHeaps, worthOf, List.map_map]
    exact Nat.xor_zero _
  rw [e] at s
  exact ⟨⟨fun l => Decidable.by_contra fun z => (s.2 z).not_lose l, s.1⟩,
    fun w z => w.not_lose (s.1 z), s.2⟩
