-- What holds of every game, whatever the evidence. Every proof has the first part.

--@ no win is a loss
theorem Over.not_move {p q r} (h : Over p r) : ¬ Move p q := by
  intro ⟨e, a, l, _⟩
  rcases h with h | ⟨_, h, _⟩
  · cases e.symm.trans h
  · exact h a l

theorem Over.unique {p r s} (h : Over p r) (k : Over p s) : r = s := by
  rcases h with h | ⟨h, _, _⟩ <;> rcases k with k | ⟨k, _, _⟩ <;> simp_all

theorem Win.not_lose {p} (w : Win p) : ¬ Lose p := by
  apply w.rec (motive_1 := fun p _ => ¬ Lose p) (motive_2 := fun p _ => ¬ Win p)
  · rintro p o (k | ⟨⟨_, m⟩⟩); cases o.unique k; exact o.not_move m
  · rintro p q m _ i (k | ⟨_, w⟩); exact k.not_move m; exact i (w q m)
  · rintro p o (k | ⟨m⟩); cases o.unique k; exact o.not_move m
  · rintro p ⟨_, e⟩ _ i (k | ⟨m, l⟩); exact k.not_move e; exact i _ m l

--@ over_or_move
theorem over_or_move (p : Position) : (∃ r, Over p r) ∨ ∃ q, Move p q := by
  cases e : ending p with
  | some r => exact .inl ⟨r, .inl e⟩
  | none =>
    by_cases h : ∃ a, Legal p a
    · exact h.elim fun a l => .inr ⟨_, e, a, l, rfl⟩
    · exact .inl ⟨_, .inr ⟨e, fun a l => h ⟨a, l⟩, rfl⟩⟩

--@ mem_fromTo
theorem mem_fromTo {a b x : Int} : x ∈ fromTo a b ↔ a ≤ x ∧ x ≤ b := by
  simp only [fromTo, List.mem_map, List.mem_range]
  exact ⟨fun ⟨i, _, _⟩ => by omega, fun _ => ⟨(x - a).toNat, by omega, by omega⟩⟩

--@ goals and evaluation
deriving instance DecidableEq for Result

-- The library's names for these two differ between versions of Lean.
theorem ite_then {c : Prop} {d : Decidable c} (h : c) {α : Sort _} {x y : α} : ite c x y = x := by
  cases d with
  | isTrue _ => rfl
  | isFalse n => exact absurd h n

theorem ite_else {c : Prop} {d : Decidable c} (n : ¬ c) {α : Sort _} {x y : α} : ite c x y = y := by
  cases d with
  | isTrue h => exact absurd h n
  | isFalse _ => rfl

inductive Goal where
  | toWin | notToLose
  deriving DecidableEq

/-- The two players at a position. At the start, the second player has the seat `justMoved`. -/
inductive Seat where
  | toMove | justMoved
  deriving DecidableEq

/-- The player in this seat can reach this goal. -/
def Reaches : Goal → Seat → Position → Prop
  | .toWin, .toMove, p => Win p
  | .toWin, .justMoved, p => Lose p
  | .notToLose, .toMove, p => ¬ Lose p
  | .notToLose, .justMoved, p => ¬ Win p

/-- There is a result, and it meets the goal of the player in this seat. -/
def Suits : Goal → Seat → Option Result → Prop
  | .toWin, .toMove, e => e = some .nextWins
  | .toWin, .justMoved, e => e = some .previousWins
  | .notToLose, .toMove, e => e = some .nextWins ∨ e = some .noWinner
  | .notToLose, .justMoved, e => e = some .previousWins ∨ e = some .noWinner

def EndsWell (g : Goal) (s : Seat) (p : Position) : Prop := ∃ r, Over p r ∧ Suits g s (some r)

/-- The player to move has ended well, or can move into `Next`. -/
def CanEnter (g : Goal) (Next : Position → Prop) (p : Position) : Prop :=
  EndsWell g .toMove p ∨ ∃ q, Move p q ∧ Next q

/-- The player to move must move into `Next`, unless the other has ended well. -/
def MustEnter (g : Goal) (Next : Position → Prop) (p : Position) : Prop :=
  (∀ r, Over p r → Suits g .justMoved (some r)) ∧ ∀ q, Move p q → Next q

theorem CanEnter.mono {g p} {A B : Position → Prop} (h : CanEnter g A p) (f : ∀ q, A q → B q) :
    CanEnter g B p := h.imp id fun ⟨q, m, a⟩ => ⟨q, m, f q a⟩

theorem MustEnter.mono {g p} {A B : Position → Prop} (h : MustEnter g A p) (f : ∀ q, A q → B q) :
    MustEnter g B p := ⟨h.1, fun q m => f q (h.2 q m)⟩

theorem EndsWell.mustEnter {g p A} : EndsWell g .justMoved p → MustEnter g A p
  | ⟨_, o, s⟩ => ⟨fun _ k => o.unique k ▸ s, fun _ m => (o.not_move m).elim⟩

theorem CanEnter.win {p} : CanEnter .toWin Lose p → Win p
  | .inl ⟨_, o, s⟩ => .byEnding (Option.some.inj s ▸ o)
  | .inr ⟨_, m, l⟩ => .byMove m l

theorem MustEnter.lose {p} (h : MustEnter .toWin Win p) : Lose p :=
  (over_or_move p).elim (fun ⟨r, o⟩ => .byEnding (Option.some.inj (h.1 r o) ▸ o)) (.byMoves · h.2)

theorem CanEnter.weaken {g p A} (h : CanEnter g A p) : CanEnter .notToLose A p :=
  h.imp (fun ⟨r, o, s⟩ => ⟨r, o, by cases g; exact .inl s; exact s⟩) id

theorem MustEnter.weaken {g p A} (h : MustEnter g A p) : MustEnter .notToLose A p :=
  ⟨fun r o => by cases g; exact .inl (h.1 r o); exact h.1 r o, h.2⟩

/-- A player who can always move from `A` into `B`, and must be given `A` again, never loses. -/
theorem never_loses {A B : Position → Prop} (a : ∀ p, A p → CanEnter .notToLose B p)
    (b : ∀ p, B p → MustEnter .notToLose A p) (p : Position) :
    (A p → ¬ Lose p) ∧ (B p → ¬ Win p) := by
  have w₁ {p} (o : Over p .nextWins) (h : B p) : False := by simpa [Suits] using (b p h).1 _ o
  have w₂ {p q} (m : Move p q) (_ : Lose q) (i : ¬ A q) (h : B p) : False := i ((b p h).2 q m)
  have l₁ {p} (o : Over p .previousWins) (h : A p) : False := by
    rcases a p h with ⟨r, k, s⟩ | ⟨q, m, _⟩
    · cases o.unique k; simp [Suits] at s
    · exact o.not_move m
  have l₂ {p} (e : ∃ q, Move p q) (_ : ∀ q, Move p q → Win q) (i : ∀ q, Move p q → ¬ B q)
      (h : A p) : False := by
    rcases a p h with ⟨r, k, _⟩ | ⟨q, m, h⟩
    · exact e.elim fun _ => k.not_move
    · exact i q m h
  exact ⟨fun h l => @Lose.rec (fun p _ => ¬ B p) (fun p _ => ¬ A p) @w₁ @w₂ @l₁ @l₂ p l h,
    fun h w => @Win.rec (fun p _ => ¬ B p) (fun p _ => ¬ A p) @w₁ @w₂ @l₁ @l₂ p w h⟩

/-- Progress: the size falls, or it stays and the rank falls. -/
abbrev Falls (n k m j : Nat) : Prop := m < n ∨ (m = n ∧ j < k)

theorem Falls.induction {C : Nat → Nat → Prop}
    (h : ∀ n k, (∀ m j, Falls n k m j → C m j) → C n k) (n k : Nat) : C n k := by
  induction n using Nat.strongRecOn generalizing k with | _ n a
  induction k using Nat.strongRecOn with | _ k b
  exact h n k fun m j f => f.elim (a m · j) fun ⟨e, l⟩ => e ▸ b j l

/-- `f` holds below `c * b`. The kernel is given `b` numbers at a time, to spare its memory. -/
structure Batches (f : Nat → Bool) (b c : Nat) : Prop where
  holds : ∀ i, i < c * b → f i = true

theorem Batches.zero {f b} : Batches f b 0 := ⟨by simp⟩

theorem Batches.succ {f b} (c : Nat) (h : ((List.range b).all fun i => f (c * b + i)) = true)
    (r : Batches f b c) : Batches f b (c + 1) := by
  refine ⟨fun i l => if k : i < c * b then r.holds i k else ?_⟩
  rw [Nat.succ_mul] at l
  have := List.all_eq_true.mp h (i - c * b) (List.mem_range.mpr (by omega))
  rwa [show c * b + (i - c * b) = i by omega] at this

theorem Batches.below {f : Nat → Bool} {n} (b c : Nat) (l : Nat.ble n (c * b) = true)
    (h : Batches (fun i => Nat.ble n i || f i) b c) : ∀ i, i < n → f i = true := fun i k => by
  have := h.holds i (Nat.lt_of_lt_of_le k (Nat.le_of_ble_eq_true l))
  simpa [Nat.not_le.mpr k] using this

/-- Proves `∀ i < n, f i = true` by evaluation, in `c` batches of `b` numbers. -/
macro "evaluate " c:num " batches_of " b:num : tactic => `(tactic| (
  refine Batches.below $b $c (by decide +kernel) ?_
  iterate $c (refine Batches.succ _ ?_ ?_; decide +kernel)
  exact Batches.zero))
