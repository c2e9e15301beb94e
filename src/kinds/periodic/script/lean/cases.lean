-- A proof that follows the case table.
-- The script defines `Kind` before the first part, and `caseTable` and `startTable` after it.

--@ answers
/-- What the strategy does when its turn comes. -/
inductive Answer where
  /-- Nothing: the game has ended well. -/
  | gameOver
  /-- A move that ends the game well. -/
  | finish (a : Action)
  /-- A move that leaves a position of this kind. -/
  | reply (a : Action) (k : Kind)

inductive Sizes where
  | only (n : Nat)
  /-- The sizes from `n` on that leave the remainder `r` on division by `q`. -/
  | residue (r q n : Nat)

inductive Beginning where
  /-- The first player opens in one of these ways. -/
  | opening (l : List Answer)
  /-- The second player waits: the start is of one of these kinds, or has ended well. -/
  | waiting (l : List Kind)

--@ meaning
def AnyOf {α : Type} (f : α → Prop) : List α → Prop
  | [] => False
  | x :: l => f x ∨ AnyOf f l

def AllOf {α : Type} (f : α → Prop) : List α → Prop
  | [] => True
  | x :: l => f x ∧ AllOf f l

theorem anyOf_iff {α f} {l : List α} : AnyOf f l ↔ ∃ x ∈ l, f x := by
  induction l <;> simp_all [AnyOf]

theorem allOf_iff {α f} {l : List α} : AllOf f l ↔ ∀ x ∈ l, f x := by
  induction l <;> simp_all [AllOf]

def ForEvery (f : Action → Prop) : Prop := ∀ a, f a

/-- `EndsWell`, in the terms of the rules. -/
def Ended (g : Goal) (s : Seat) (p : Position) : Prop :=
  Suits g s (ending p) ∨
    (ending p = none ∧ Suits g s (some (stuck p)) ∧ ForEvery fun a => ¬ Legal p a)

theorem Ended.well {g s p} : Ended g s p → EndsWell g s p
  | .inr ⟨e, h, l⟩ => ⟨_, .inr ⟨e, l, rfl⟩, h⟩
  | .inl h => by
    cases e : ending p with
    | none => cases g <;> cases s <;> simp [e, Suits] at h
    | some r => exact ⟨r, .inl e, e ▸ h⟩

/-- A position of this kind may be left with this goal. -/
def Kind.Serves (k : Kind) (g : Goal) (p : Position) : Prop :=
  k.Holds p ∧ (g = .toWin → k.aim = .toWin)

def Answer.Works (g : Goal) (Fine : Kind → Position → Prop) (p : Position) : Answer → Prop
  | .gameOver => Ended g .toMove p
  | .finish a => ending p = none ∧ Legal p a ∧ Ended g .justMoved (after p a)
  | .reply a k => ending p = none ∧ Legal p a ∧ k.Serves g (after p a) ∧ Fine k (after p a)

/-- A player who is to win must come nearer to the end in each round. -/
def Nearer (k : Kind) (p : Position) (j : Kind) (q : Position) : Prop :=
  k.aim = .toWin → 0 ≤ pileOf q ∧
    (pileOf q < pileOf p ∨ (pileOf q = pileOf p ∧ j.rank < k.rank))

/-- If the game is over at a position of this kind, it has ended well. -/
def EndingsSuit (k : Kind) (p : Position) : Prop := k.Holds p →
  Suits k.aim .justMoved (ending p) ∨ (ending p = none ∧
    (Suits k.aim .justMoved (some (stuck p)) ∨ AnyOf (fun r => Legal p r.1) (caseTable k)))

/-- The table has a row for every move. -/
def AllMovesListed (k : Kind) (p : Position) : Prop := k.Holds p → ending p = none →
  ForEvery fun a => Legal p a → AnyOf (fun r => a = r.1) (caseTable k)

/-- After the move of this row, one of its answers works. -/
def RowWorks (k : Kind) (p : Position) (r : Action × List Answer) : Prop :=
  k.Holds p → ending p = none → Legal p r.1 →
    AnyOf (Answer.Works k.aim (Nearer k p) (after p r.1)) r.2

/-- Everything that the table says about one kind. -/
def Closed (k : Kind) : Prop :=
  ∀ p, EndingsSuit k p ∧ AllMovesListed k p ∧ AllOf (RowWorks k p) (caseTable k)

def Sizes.Has (n : Nat) : Sizes → Prop
  | .only m => n = m
  | .residue r q m => n % q = r ∧ m ≤ n

def Beginning.Works (g : Goal) (p : Position) : Beginning → Prop
  | .opening l => AnyOf (Answer.Works g (fun _ _ => True) p) l
  | .waiting l => AnyOf (fun k => k.Serves g p) l ∨ Ended g .justMoved p

def StartWorks (n : Nat) (r : Sizes × Goal × Beginning) : Prop :=
  r.1.Has n → Asked n → r.2.2.Works r.2.1 (start n)

/-! Each entry of the tables is a fact of linear arithmetic, once the definitions are unfolded. -/

theorem ite_eq_cases {α : Type} {c : Prop} [Decidable c] {a b x : α} :
    (if c then a else b) = x ↔ (c ∧ a = x) ∨ (¬ c ∧ b = x) := by split <;> simp [*]

theorem ite_ending {c : Prop} [Decidable c] {a b x : Option Result} :
    (if c then a else b) = x ↔ (c ∧ a = x) ∨ (¬ c ∧ b = x) := ite_eq_cases

theorem ite_result {c : Prop} [Decidable c] {a b x : Result} :
    (if c then a else b) = x ↔ (c ∧ a = x) ∨ (¬ c ∧ b = x) := ite_eq_cases

section
variable {c : Prop} {f : Action → Prop}
theorem every_or : ForEvery f ∨ c ↔ ForEvery fun a => f a ∨ c := by
  by_cases c <;> simp [ForEvery, *]
theorem or_every : c ∨ ForEvery f ↔ ForEvery fun a => c ∨ f a := by
  by_cases c <;> simp [ForEvery, *]
theorem and_every : c ∧ ForEvery f ↔ (ForEvery fun a => c ∧ f a) := by
  have : Nonempty Action := ⟨by constructor <;> exact 0⟩
  by_cases c <;> simp [ForEvery, *]
theorem imp_every : c → ForEvery f ↔ ForEvery fun a => c → f a := by
  by_cases c <;> simp [ForEvery, *]
end

macro "unfold_rules" : tactic => `(tactic|
  simp -failIfUnchanged only [
    EndingsSuit, AllMovesListed, RowWorks, StartWorks, AllOf, AnyOf, Ended, Suits, Nearer,
    Answer.Works, Beginning.Works, Sizes.Has, Kind.Serves, Kind.Holds, Kind.aim, Kind.rank,
    caseTable, startTable, pileOf, Legal, after, ending, stuck, start, otherPlayer, noResult, endsIn,
    mem_fromTo, ite_ending, ite_result, every_or, or_every, and_every, imp_every,
    List.mem_cons, List.mem_append, List.not_mem_nil, Option.some.injEq, reduceCtorEq, ↓reduceIte,
    and_true, true_and, and_false, false_and, or_true, true_or, or_false, false_or, ne_eq,
    not_true_eq_false, not_false_eq_true, true_implies, false_implies, implies_true,
    Nat.reduceLT, Int.reduceLE, Int.reduceEq, Int.reducePow, THE_LEMMAS])

/-- Takes the rows one by one, and each sort of action where any may be played. -/
macro "arithmetic" : tactic => `(tactic| (
  unfold_rules
  repeat' first
    | with_reducible apply And.intro
    | ((with_reducible show ForEvery _); intro a; cases a <;> unfold_rules)
  all_goals first | (intros; omega) | grind))

--@ conclusion
theorem starts_work (n : Nat) : AllOf (StartWorks n) startTable := by
  arithmetic

/-! So the strategy can go on for ever, and where it is to win, it comes to an end. -/

/-- What the strategy leaves. -/
def Left (g : Goal) (Fine : Kind → Position → Prop) (p : Position) : Prop :=
  EndsWell g .justMoved p ∨ ∃ k : Kind, k.Serves g p ∧ Fine k p

theorem Answer.canEnter {g F p l} (h : AnyOf (Answer.Works g F p) l) : CanEnter g (Left g F) p :=
  match anyOf_iff.mp h with
  | ⟨.gameOver, _, h⟩ => .inl (Ended.well h)
  | ⟨.finish a, _, e, l, h⟩ => .inr ⟨_, ⟨e, a, l, rfl⟩, .inl h.well⟩
  | ⟨.reply a k, _, e, l, h⟩ => .inr ⟨_, ⟨e, a, l, rfl⟩, .inr ⟨k, h⟩⟩

theorem Kind.mustEnter {k : Kind} {p} (h : k.Holds p) :
    MustEnter k.aim (CanEnter k.aim (Left k.aim (Nearer k p))) p := by
  obtain ⟨s, m, w⟩ := all_closed k p
  refine ⟨fun r o => ?_, fun q ⟨e, a, l, i⟩ => ?_⟩
  · rcases s h with s | ⟨e, s⟩
    · exact (Ended.well (.inl s)).mustEnter (A := fun _ => True) |>.1 r o
    · rcases o with o | ⟨_, n, rfl⟩
      · cases e.symm.trans o
      · exact s.resolve_right fun l => (anyOf_iff.mp l).elim fun _ l => n _ l.2
  · obtain ⟨r, j, rfl⟩ := anyOf_iff.mp (m h e a l)
    exact i ▸ Answer.canEnter (allOf_iff.mp w r j h e l)

theorem Kind.lose {k : Kind} {p} (h : k.Serves .toWin p) : Lose p := by
  refine Falls.induction (C := fun n r => ∀ (k : Kind) p, k.Serves .toWin p →
    (pileOf p).toNat = n → k.rank = r → Lose p) (fun n r i k p h _ _ => ?_) _ _ k p h rfl rfl
  have m := Kind.mustEnter h.1
  rw [h.2 rfl] at m
  refine (m.mono fun _ c => (c.mono fun q l => ?_).win).lose
  rcases l with l | ⟨j, s, f⟩
  · exact l.mustEnter.lose
  · have := f (h.2 rfl)
    exact i _ _ (by unfold Falls; omega) j q s rfl rfl

theorem Left.reaches {g F p} (h : Left g F p) : Reaches g .justMoved p := by
  cases g
  · exact h.elim (·.mustEnter.lose) fun ⟨_, s, _⟩ => Kind.lose s
  · refine (never_loses (B := fun p => ∃ g F, Left g F p) (fun _ => id) ?_ p).2 ⟨_, _, h⟩
    rintro p ⟨g, F, h | ⟨k, s, _⟩⟩
    · exact h.mustEnter.weaken
    · exact (Kind.mustEnter s.1).weaken.mono fun _ c => c.weaken.mono fun _ l => ⟨_, _, l⟩

def Beginning.seat : Beginning → Seat
  | .opening _ => .toMove
  | .waiting _ => .justMoved

theorem Beginning.reaches {g p} : {b : Beginning} → b.Works g p → Reaches g b.seat p
  | .waiting _, .inr h => Left.reaches (F := fun _ _ => True) (.inl h.well)
  | .waiting _, .inl h =>
    (anyOf_iff.mp h).elim fun k h => Left.reaches (F := fun _ _ => True) (.inr ⟨k, h.2, trivial⟩)
  | .opening _, h => by
    have c := (Answer.canEnter h).mono fun _ => Left.reaches
    cases g
    · exact c.win
    · intro l
      rcases c with ⟨r, o, s⟩ | ⟨q, m, w⟩ <;> cases l
      next k => cases k.unique o; simp [Suits] at s
      next e _ => exact e.elim fun _ => o.not_move
      next k => exact k.not_move m
      next k => exact w (k q m)

/-- Whether all the sizes that `n` stands for are among these. -/
def Sizes.includes (n : Nat) : Sizes → Bool
  | .only m => n = m ∧ m < windowStart
  | .residue r q m => n % q = r ∧ m ≤ n ∧ q ∣ thePeriod

theorem Sizes.has {n} {s : Sizes} (h : s.includes (foldSize n) = true) : s.Has n := by
  rcases foldSize_spec n with e | ⟨l, t, e⟩ <;> cases s <;> replace h := of_decide_eq_true h
  · exact e ▸ h.1
  · exact e ▸ ⟨h.1, h.2.1⟩
  · omega
  · obtain ⟨r, _, c, k⟩ := h
    exact ⟨by rw [e, k, Nat.mul_assoc, Nat.add_mul_mod_self_left, r], by omega⟩

def claimedAt (g : Goal) (s : Seat) (n : Nat) : Bool :=
  startTable.any fun r => r.1.includes n && decide (r.2.1 = g ∧ r.2.2.seat = s)

theorem claimed_right {g s n} (a : Asked n) (h : claimedAt g s (foldSize n) = true) :
    Reaches g s (start n) := by
  simp only [claimedAt, List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨r, m, i, rfl, rfl⟩ := h
  exact Beginning.reaches (allOf_iff.mp (starts_work n) r m (Sizes.has i) a)

theorem asked_shift (n t : Nat) : windowStart ≤ n → Asked (n + thePeriod * t) → Asked n := by
  unfold windowStart thePeriod
  arithmetic

theorem asked_fold {n} (a : Asked n) : Asked (foldSize n) := by
  rcases foldSize_spec n with e | ⟨l, t, e⟩
  · rwa [e]
  · exact asked_shift _ t l (e ▸ a)
