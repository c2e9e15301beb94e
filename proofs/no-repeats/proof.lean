/- 1. THE GAME

    game "No repeats"
    param K = 5
    pile n = 2000
    memory last in 0..K = 0
    move take k in 1..K if k != last: n -= k, last = k

Check this file with Lean 4: `lean FILE.lean`.
It needs nothing else. Scripts like it are tested with Lean 4.33.0.
Only part 2 needs reading: hold it against the rules above. Part 3 is the proof.
Part 4 gives the theorems, and prints what they rest on.
-/

set_option autoImplicit false
set_option linter.all false
set_option linter.unusedVariables false
set_option maxHeartbeats 0
set_option maxRecDepth 1000000
set_option synthInstance.maxHeartbeats 0
set_option synthInstance.maxSize 1000000
noncomputable section

/-! ========== 2. THE STATEMENT ========== -/

/-- How a game can end. The next player is the one who would move now. -/
inductive Result where
  | nextWins | previousWins | noWinner

abbrev noResult : Option Result := none
abbrev endsIn (r : Result) : Option Result := some r

inductive Player where
  | first | second
  deriving DecidableEq

def otherPlayer : Player → Player
  | .first => .second
  | .second => .first

/-- A position, with a player about to move. -/
structure Position where
  n : Int
  last : Int

/-- What a player may try to do. -/
inductive Action : Type where
  | take (k : Int)

/-- When an action is legal. None may leave a pile below 0. -/
def Legal (p : Position) : Action → Prop
  -- move take k in 1..K if k != last: n -= k, last = k
  | .take k => (1 ≤ k ∧ k ≤ 5) ∧ k ≠ p.last ∧ 0 ≤ p.n - k

/-- The position that an action leaves. -/
def after (p : Position) : Action → Position
  | .take k => { n := p.n - k, last := k }

/-- The result, if a rule ends the game here before any move. -/
def ending (p : Position) : Option Result :=
  noResult

/-- The result if the player to move has no legal action. -/
def stuck (p : Position) : Result :=
  .previousWins

/-- The position at the start. -/
def start (n : Nat) : Position :=
  { n := (n : Int), last := 0 }

/-- The player to move at `p` can leave `q`. -/
def Move (p q : Position) : Prop :=
  ending p = noResult ∧ ∃ a, Legal p a ∧ q = after p a

/-- The game is over at `p`, with the result `r`: by a rule, or for want of a move. -/
def Over (p : Position) (r : Result) : Prop :=
  ending p = endsIn r ∨ (ending p = noResult ∧ (∀ a, ¬ Legal p a) ∧ r = stuck p)

mutual
/-- The player to move can force a win. -/
inductive Win : Position → Prop where
  | byEnding {p} : Over p .nextWins → Win p
  | byMove {p q} : Move p q → Lose q → Win p

/-- The other player can force a win. -/
inductive Lose : Position → Prop where
  | byEnding {p} : Over p .previousWins → Lose p
  | byMoves {p} : (∃ q, Move p q) → (∀ q, Move p q → Win q) → Lose p
end

/-- What is claimed of this game. -/
def Claims : Prop :=
  (Win (start 2000)) ∧
  (∀ n, Lose (start n) ↔ n % 13 = 0 ∨ n % 13 = 7) ∧
  (∀ n, Win (start n) ↔ ¬ (n % 13 = 0 ∨ n % 13 = 7))

/-! ========== 3. THE PROOF ========== -/

/-- The integers from `a` to `b`, both included. -/
def fromTo (a b : Int) : List Int := (List.range (b + 1 - a).toNat).map fun (i : Nat) => a + i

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

theorem mem_fromTo {a b x : Int} : x ∈ fromTo a b ↔ a ≤ x ∧ x ≤ b := by
  simp only [fromTo, List.mem_map, List.mem_range]
  exact ⟨fun ⟨i, _, _⟩ => by omega, fun _ => ⟨(x - a).toNat, by omega, by omega⟩⟩

theorem Over.not_move {p q r} (h : Over p r) : ¬ Move p q := by
  intro ⟨e, a, l, _⟩
  rcases h with h | ⟨_, h, _⟩
  · cases e.symm.trans h
  · exact h a l

theorem Over.unique {p r s} (h : Over p r) (k : Over p s) : r = s := by
  rcases h with h | ⟨h, _, _⟩ <;> rcases k with k | ⟨k, _, _⟩ <;> simp_all

theorem over_or_move (p : Position) : (∃ r, Over p r) ∨ ∃ q, Move p q := by
  cases e : ending p with
  | some r => exact .inl ⟨r, .inl e⟩
  | none =>
    by_cases h : ∃ a, Legal p a
    · exact h.elim fun a l => .inr ⟨_, e, a, l, rfl⟩
    · exact .inl ⟨_, .inr ⟨e, fun a l => h ⟨a, l⟩, rfl⟩⟩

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

theorem Win.not_lose {p} : Win p → ¬ Lose p := by
  refine (never_loses (A := Win) (B := Lose) (fun p w => ?_) (fun p l => ?_) p).1
  · cases w with
    | byEnding o => exact .inl ⟨_, o, .inl rfl⟩
    | byMove m l => exact .inr ⟨_, m, l⟩
  · cases l with
    | byEnding o => exact EndsWell.mustEnter ⟨_, o, .inl rfl⟩
    | byMoves e w => exact ⟨fun _ o => e.elim fun _ m => (o.not_move m).elim, w⟩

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

def pileOf (p : Position) : Int :=
  p.n

abbrev Asked (n : Nat) : Prop := True

def windowStart : Nat := 20
def thePeriod : Nat := 13

def windowEnd : Nat := windowStart + thePeriod

/-- The size below `windowEnd` that stands for `n`. -/
def foldSize (n : Nat) : Nat :=
  if n < windowStart then n else windowStart + (n - windowStart) % thePeriod

theorem foldSize_lt (n : Nat) : foldSize n < windowEnd := by
  have := Nat.mod_lt (n - windowStart) (show 0 < thePeriod by decide)
  unfold foldSize windowEnd; split <;> omega

theorem foldSize_spec (n : Nat) :
    foldSize n = n ∨ (windowStart ≤ foldSize n ∧ ∃ t, n = foldSize n + thePeriod * t) := by
  have := Nat.mod_add_div (n - windowStart) thePeriod
  unfold foldSize; split
  · exact .inl rfl
  · exact .inr ⟨by omega, (n - windowStart) / thePeriod, by omega⟩

/-- The kinds of position that the strategy leaves to the opponent. -/
inductive Kind : Type where
  | A | B | C | D

def Kind.Holds (p : Position) : Kind → Prop
  | .A => (p.n % 13 = 0 ∧ 0 ≤ p.n) ∧ (0 ≤ p.last ∧ p.last ≤ 5)
  | .B => (p.n % 13 = 3 ∧ 3 ≤ p.n) ∧ p.last = 3
  | .C => (p.n % 13 = 5 ∧ 5 ≤ p.n) ∧ p.last = 5
  | .D => (p.n % 13 = 7 ∧ 7 ≤ p.n) ∧ (0 ≤ p.last ∧ p.last ≤ 5)

def Kind.aim : Kind → Goal
  | .A => .toWin
  | .B => .toWin
  | .C => .toWin
  | .D => .toWin

def Kind.rank : Kind → Nat
  | .A => 0
  | .B => 0
  | .C => 0
  | .D => 0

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

/-- From each kind: every move of the opponent, and the answer to it. -/
def caseTable : Kind → List (Action × List Answer)
  | .A => [
    (.take 1, [.reply (.take 5) .D]),
    (.take 2, [.reply (.take 4) .D]),
    (.take 3, [.reply (.take 5) .C]),
    (.take 4, [.reply (.take 2) .D]),
    (.take 5, [.reply (.take 1) .D])]
  | .B => [
    (.take 1, [.reply (.take 2) .A]),
    (.take 2, [.reply (.take 1) .A]),
    (.take 4, [.reply (.take 5) .D]),
    (.take 5, [.reply (.take 4) .D])]
  | .C => [
    (.take 1, [.reply (.take 4) .A]),
    (.take 2, [.reply (.take 3) .A]),
    (.take 3, [.reply (.take 2) .A]),
    (.take 4, [.reply (.take 1) .A])]
  | .D => [
    (.take 1, [.reply (.take 3) .B]),
    (.take 2, [.reply (.take 5) .A]),
    (.take 3, [.reply (.take 4) .A]),
    (.take 4, [.reply (.take 3) .A]),
    (.take 5, [.reply (.take 2) .A])]

/-- For each start: the goal, and how the player who has it begins. -/
def startTable : List (Sizes × Goal × Beginning) := [
  (.residue 1 13 1, .toWin, .opening [.reply (.take 1) .A]),
  (.residue 2 13 2, .toWin, .opening [.reply (.take 2) .A]),
  (.residue 3 13 3, .toWin, .opening [.reply (.take 3) .A]),
  (.residue 4 13 4, .toWin, .opening [.reply (.take 4) .A]),
  (.residue 5 13 5, .toWin, .opening [.reply (.take 5) .A]),
  (.residue 6 13 6, .toWin, .opening [.reply (.take 3) .B]),
  (.residue 8 13 8, .toWin, .opening [.reply (.take 1) .D]),
  (.residue 9 13 9, .toWin, .opening [.reply (.take 2) .D]),
  (.residue 10 13 10, .toWin, .opening [.reply (.take 3) .D]),
  (.residue 11 13 11, .toWin, .opening [.reply (.take 4) .D]),
  (.residue 12 13 12, .toWin, .opening [.reply (.take 5) .D]),
  (.residue 0 13 0, .toWin, .waiting [.A]),
  (.residue 7 13 7, .toWin, .waiting [.D])]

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
    Nat.reduceLT, Int.reduceLE, Int.reduceEq, Int.reducePow, Asked, Action.take.injEq])

/-- Takes the rows one by one, and each sort of action where any may be played. -/
macro "arithmetic" : tactic => `(tactic| (
  unfold_rules
  repeat' first
    | with_reducible apply And.intro
    | ((with_reducible show ForEvery _); intro a; cases a <;> unfold_rules)
  all_goals first | (intros; omega) | grind))

theorem closed_A : Closed .A := by rintro ⟨_, _⟩ <;> arithmetic
theorem closed_B : Closed .B := by rintro ⟨_, _⟩ <;> arithmetic
theorem closed_C : Closed .C := by rintro ⟨_, _⟩ <;> arithmetic
theorem closed_D : Closed .D := by rintro ⟨_, _⟩ <;> arithmetic
theorem all_closed : ∀ k, Closed k
  | .A => closed_A
  | .B => closed_B
  | .C => closed_C
  | .D => closed_D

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

def HasResult : Result → Position → Prop
  | .nextWins, p => Win p
  | .previousWins, p => Lose p
  | .noWinner, p => ¬ Win p ∧ ¬ Lose p

theorem HasResult.unique {r s p} (h : HasResult r p) (k : HasResult s p) : r = s := by
  have := @Win.not_lose p
  cases r <;> cases s <;> simp_all [HasResult]

/-- The result that the evidence gives to a start in the window. -/
def shownAt (n : Nat) : Option Result :=
  if claimedAt .toWin .toMove n then some .nextWins
  else if claimedAt .toWin .justMoved n then some .previousWins
  else if claimedAt .notToLose .justMoved n && claimedAt .notToLose .toMove n then some .noWinner
  else none

theorem shown_right (r : Result) (n : Nat) (a : Asked n) (h : shownAt (foldSize n) = some r) :
    HasResult r (start n) := by
  unfold shownAt at h
  split at h
  next c => cases h; exact claimed_right a c
  split at h
  next c => cases h; exact claimed_right a c
  split at h <;> cases h
  next c => exact (Bool.and_eq_true_iff.mp c).imp (claimed_right a) (claimed_right a)

/-- A condition on the size that repeats as the evidence does. -/
structure Repeats (C : Nat → Prop) : Prop where
  shift : ∀ n t, windowStart ≤ n → (C (n + thePeriod * t) ↔ C n)

section
variable {A B : Nat → Prop}
theorem Repeats.const {c : Prop} : Repeats fun _ => c := ⟨fun _ _ _ => .rfl⟩
theorem Repeats.not (a : Repeats A) : Repeats fun n => ¬ A n :=
  ⟨fun n t h => not_congr (a.shift n t h)⟩
theorem Repeats.and (a : Repeats A) (b : Repeats B) : Repeats fun n => A n ∧ B n :=
  ⟨fun n t h => and_congr (a.shift n t h) (b.shift n t h)⟩
theorem Repeats.or (a : Repeats A) (b : Repeats B) : Repeats fun n => A n ∨ B n :=
  ⟨fun n t h => or_congr (a.shift n t h) (b.shift n t h)⟩
theorem Repeats.eq {k} (h : k < windowStart) : Repeats fun n => n = k := ⟨by omega⟩
theorem Repeats.le {k} (h : k ≤ windowStart) : Repeats fun n => k ≤ n := ⟨by omega⟩
theorem Repeats.mem {l : List Nat} (h : l.all (· < windowStart) = true) : Repeats fun n => n ∈ l :=
  ⟨fun n t _ => by
    constructor <;> intro m <;> have := of_decide_eq_true (List.all_eq_true.mp h _ m) <;> omega⟩
theorem Repeats.mod {q} (C : Nat → Prop) (h : q ∣ thePeriod) : Repeats fun n => C (n % q) :=
  ⟨fun n t _ => by obtain ⟨c, e⟩ := h; rw [e, Nat.mul_assoc, Nat.add_mul_mod_self_left]⟩
theorem Repeats.mod_eq {q r} (h : q ∣ thePeriod) : Repeats fun n => n % q = r := .mod (· = r) h
theorem Repeats.mod_mem {q} {l : List Nat} (h : q ∣ thePeriod) : Repeats fun n => n % q ∈ l :=
  .mod (· ∈ l) h

theorem Repeats.fold (a : Repeats A) (n : Nat) : A n ↔ A (foldSize n) := by
  rcases foldSize_spec n with e | ⟨h, t, e⟩
  · rw [e]
  · rw [← a.shift _ t h, ← e]
end

macro "it_repeats" : tactic => `(tactic| repeat' first
  | with_reducible first
    | apply Repeats.const | apply Repeats.not | apply Repeats.and | apply Repeats.or
    | apply Repeats.eq | apply Repeats.le | apply Repeats.mem
    | apply Repeats.mod_eq | apply Repeats.mod_mem
  | decide +kernel)

def isAmong (n : Nat) (l : List Nat) : Bool := l.rec false fun x _ r => (Nat.beq n x).rec r true

/-- The kernel runs this several times faster than the library's test. -/
instance (n : Nat) (l : List Nat) : Decidable (n ∈ l) := decidable_of_iff (isAmong n l = true) (by
  induction l with
  | nil => simp [isAmong]
  | cons x l i =>
    have : isAmong n (x :: l) = (Nat.beq n x || isAmong n l) := by
      show @Bool.rec (fun _ => Bool) (isAmong n l) true (Nat.beq n x) = _
      cases Nat.beq n x <;> rfl
    simp [this, i])

theorem result_whenever (r : Result) (C : Nat → Prop) [DecidablePred C] (c : Repeats C)
    (h : ∀ n, n < windowEnd → decide (Asked n → C n → shownAt n = some r) = true)
    (n : Nat) (a : Asked n) (k : C n) : HasResult r (start n) :=
  shown_right r n a (of_decide_eq_true (h _ (foldSize_lt n)) (asked_fold a) ((c.fold n).mp k))

theorem result_exactly (r : Result) (C : Nat → Prop) [DecidablePred C] (c : Repeats C)
    (h : ∀ n, n < windowEnd → (!decide (Asked n) || (shownAt n).any fun s => s = r ↔ C n) = true)
    (n : Nat) (a : Asked n) : HasResult r (start n) ↔ C n := by
  have := h _ (foldSize_lt n)
  simp only [asked_fold a, decide_true, Bool.not_true, Bool.false_or, Option.any_eq_true,
    decide_eq_true_eq] at this
  obtain ⟨s, e, i⟩ := this
  rw [c.fold n, ← i]
  exact ⟨(shown_right s n a e).unique, (· ▸ shown_right s n a e)⟩

/-! ========== 4. THE THEOREMS ========== -/

theorem win_lose_exclusive : ∀ p, ¬ (Win p ∧ Lose p) :=
  fun _ h => h.1.not_lose h.2

theorem given_start : Win (start 2000) :=
  shown_right .nextWins 2000 (by decide +kernel) (by decide +kernel)

theorem second_player_wins : ∀ n, Lose (start n) ↔ n % 13 = 0 ∨ n % 13 = 7 :=
  fun n => result_exactly .previousWins (fun n => n % 13 = 0 ∨ n % 13 = 7)
    (by it_repeats) (by evaluate 1 batches_of 33) n True.intro

theorem first_player_wins : ∀ n, Win (start n) ↔ ¬ (n % 13 = 0 ∨ n % 13 = 7) :=
  fun n => result_exactly .nextWins (fun n => ¬ (n % 13 = 0 ∨ n % 13 = 7))
    (by it_repeats) (by evaluate 1 batches_of 33) n True.intro

theorem claims_hold : Claims :=
  ⟨given_start, second_player_wins, first_player_wins⟩

#print axioms win_lose_exclusive
#print axioms given_start
#print axioms second_player_wins
#print axioms first_player_wins
#print axioms claims_hold
