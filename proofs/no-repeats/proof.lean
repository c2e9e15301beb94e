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
  (∀ n : Nat, Lose (start n) ↔ n % 13 = 0 ∨ n % 13 = 7) ∧
  (∀ n : Nat, Win (start n) ↔ ¬ (n % 13 = 0 ∨ n % 13 = 7)) ∧
  (Win (start 2000))

/-! ========== 3. THE PROOF ========== -/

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

def AllOf {α : Type} (C : α → Prop) : List α → Prop | [] => True | x :: l => C x ∧ AllOf C l
def AnyOf {α : Type} (C : α → Prop) : List α → Prop | [] => False | x :: l => C x ∨ AnyOf C l

theorem allOf_iff {α C} {l : List α} : AllOf C l ↔ ∀ x ∈ l, C x := by induction l <;> simp [AllOf, *]
theorem anyOf_iff {α C} {l : List α} : AnyOf C l ↔ ∃ x ∈ l, C x := by induction l <;> simp [AnyOf, *]

/-- A way to win: leave a safe position, and answer each move from it with a reply. -/
structure Plan where
  (InPlay Answered Stuck : Position → Prop) (safeClasses : Position → List Prop)
  (theReplies : Position → List (Prop × Action)) (theExits : Position → List Action)
  (theSize : Position → Int) (byRounds : Bool)

def Plan.Safe (s : Plan) (p : Position) := AnyOf (fun c => c) (s.safeClasses p)
def Plan.Falls (s : Plan) (p q : Position) := 0 ≤ s.theSize p ∧ s.theSize q < s.theSize p
def Plan.Progress (s : Plan) (p q : Position) := bif s.byRounds
  then s.Safe p → ending q = noResult → AllOf (fun r => r.1 → s.Falls p (after q r.2)) (s.theReplies q)
  else s.Falls p q

def MoveWorks (s : Plan) (p a) := s.InPlay p → ending p = noResult → Legal p a →
  s.InPlay (after p a) ∧ AllOf (· → s.Answered (after p a)) (s.safeClasses p) ∧
  (s.Stuck p → ¬ s.Answered p) ∧ s.Progress p (after p a)
def RepliesWork (s : Plan) (p) := s.InPlay p → ending p = noResult → s.Answered p →
  AllOf (fun r => r.1 → Legal p r.2 ∧ s.Safe (after p r.2)) (s.theReplies p) ∧
  (AnyOf (·.1) (s.theReplies p) ∨ s.Stuck p ∧ stuck p = .nextWins)
def EndsWell (s : Plan) (p) := s.InPlay p →
  (ending p ≠ noResult → (s.Safe p → ending p = endsIn .previousWins) ∧
    (s.Answered p → ending p = endsIn .nextWins)) ∧
  (ending p = noResult → stuck p ≠ .previousWins → s.Safe p → AnyOf (Legal p) (s.theExits p))
def Works (s : Plan) (p) := RepliesWork s p ∧ EndsWell s p ∧ ∀ a, MoveWorks s p a

theorem Plan.answer {s : Plan} {p} (w : Works s p) (k : s.InPlay p) (h : s.Answered p)
    (next : ending p = noResult → ∀ r ∈ s.theReplies p, r.1 → Legal p r.2 → s.Safe (after p r.2) →
      Lose (after p r.2)) : Win p := by
  refine if e : ending p = noResult then ?_ else .byEnding (.inl (((w.2.1 k).1 e).2 h))
  obtain ⟨works, applies | ⟨t, wins⟩⟩ := w.1 k e h
  · have ⟨r, m, c⟩ := anyOf_iff.mp applies
    have ⟨l, safe⟩ := allOf_iff.mp works r m c
    exact .byMove ⟨e, _, l, rfl⟩ (next e r m c l safe)
  · exact .byEnding (.inr ⟨e, fun a l => (w.2.2 a k e l).2.2.1 t h, wins.symm⟩)

theorem Plan.lose {s : Plan} (w : ∀ p, s.InPlay p → Works s p) {p} (k : s.InPlay p) (h : s.Safe p) : Lose p := by
  induction size : (s.theSize p + 1).toNat using Nat.strongRecOn generalizing p with | _ n smaller
  refine if e : ending p = noResult then ?_ else .byEnding (.inl ((((w p k).2.1 k).1 e).1 h))
  by_cases moves : ∃ a, Legal p a
  · refine .byMoves (moves.elim fun a l => ⟨_, e, a, l, rfl⟩) fun _ ⟨_, a, l, q⟩ => q ▸ ?_
    have ⟨j, away, _, first⟩ := (w p k).2.2 a k e l
    have ⟨c, m, holds⟩ := anyOf_iff.mp h
    refine Plan.answer (w _ j) j (allOf_iff.mp away c m holds) fun f r m c l safe => ?_
    have ⟨i, _, _, second⟩ := (w _ j).2.2 r.2 j f l
    refine smaller _ ?_ i safe rfl
    cases b : s.byRounds <;> simp only [Progress, Falls, b, cond, allOf_iff] at first second
    · omega
    · have := first h f r m c; omega
  · refine .byEnding (.inr ⟨e, fun a l => moves ⟨a, l⟩, Classical.byContradiction fun t => ?_⟩)
    exact (anyOf_iff.mp (((w p k).2.1 k).2 e (Ne.symm t) h)).elim fun a l => moves ⟨a, l.2⟩

theorem Plan.decides {s : Plan} (w : ∀ p, s.InPlay p → Works s p) {p c}
    (h : s.InPlay p ∧ (c → s.Safe p) ∧ (¬ c → s.Answered p)) : (Lose p ↔ c) ∧ (Win p ↔ ¬ c) := by
  have lose t := Plan.lose w h.1 (h.2.1 t)
  have win t := Plan.answer (w p h.1) h.1 (h.2.2 t) fun e r _ _ l => Plan.lose w ((w p h.1).2.2 _ h.1 e l).1
  have := @Win.not_lose
  grind

def thePlan : Plan where
  InPlay p := 0 ≤ p.n ∧ (0 ≤ p.last ∧ p.last ≤ 5)
  safeClasses p := [
    p.n % 13 = 0,
    p.n % 13 = 3 ∧ p.last = 3,
    p.n % 13 = 5 ∧ p.last = 5,
    p.n % 13 = 7]
  Answered p := (p.last ≠ 1 ∧ (p.n % 13 = 1 ∨ p.n % 13 = 8)) ∨ (p.last ≠ 2 ∧ (p.n % 13 = 2 ∨ p.n % 13 = 9)) ∨ (p.last ≠ 3 ∧ (p.n % 13 = 3 ∨ p.n % 13 = 6 ∨ p.n % 13 = 10)) ∨ (p.last ≠ 4 ∧ (p.n % 13 = 4 ∨ p.n % 13 = 11)) ∨ (p.last ≠ 5 ∧ (p.n % 13 = 5 ∨ p.n % 13 = 10 ∨ p.n % 13 = 12))
  Stuck p := False
  theReplies p := [
    (p.last ≠ 1 ∧ (p.n % 13 = 1 ∨ p.n % 13 = 8), .take 1),
    (p.last ≠ 2 ∧ (p.n % 13 = 2 ∨ p.n % 13 = 9), .take 2),
    (p.last ≠ 3 ∧ (p.n % 13 = 3 ∨ p.n % 13 = 6 ∨ p.n % 13 = 10), .take 3),
    (p.last ≠ 4 ∧ (p.n % 13 = 4 ∨ p.n % 13 = 11), .take 4),
    (p.last ≠ 5 ∧ (p.n % 13 = 5 ∨ p.n % 13 = 10 ∨ p.n % 13 = 12), .take 5)]
  theExits p := []
  theSize p := p.n
  byRounds := false

/-- Opens the definitions. What is left follows by linear arithmetic and equality. -/
macro "arithmetic" : tactic => `(tactic| (
  intros
  try simp only [MoveWorks, RepliesWork, EndsWell, thePlan,
    Plan.Safe, Plan.Falls, Plan.Progress, cond_true, cond_false,
    AllOf, AnyOf, Legal, after, ending, stuck, start, List.mem_cons, List.mem_append,
    List.not_mem_nil, Int.reduceAdd, Int.reduceSub, Int.reduceToNat, Int.reduceLT, Int.reduceLE,
    and_self, true_and] at *
  all_goals grind (splits := 1000)))
macro "evaluation" : tactic => `(tactic| ((try simp only [*]) <;> decide +kernel))

theorem aboutMove1 (n last k : Int) : MoveWorks thePlan { n := n, last := last } (.take k) := by
  refine fun isKnown goesOn isLegal => ⟨?_, ⟨?_, ?_, ?_, ?_, trivial⟩, False.elim, ?_⟩
  · arithmetic -- move 1 is sound
  · arithmetic -- move 1 from class 1
  · arithmetic -- move 1 from class 2
  · arithmetic -- move 1 from class 3
  · arithmetic -- move 1 from class 4
  · arithmetic -- move 1 falls

theorem aboutReplies (n last : Int) : RepliesWork thePlan { n := n, last := last } := by
  refine fun isKnown goesOn isAnswered => ⟨⟨?_, ?_, ?_, ?_, ?_, trivial⟩, ?_⟩
  · arithmetic -- reply 1
  · arithmetic -- reply 2
  · arithmetic -- reply 3
  · arithmetic -- reply 4
  · arithmetic -- reply 5
  · arithmetic -- some reply applies

theorem aboutTheEnd (n last : Int) : EndsWell thePlan { n := n, last := last } := by
  refine fun isKnown => ⟨fun never => (never rfl).elim, fun _ never => (never rfl).elim⟩

theorem planWorks (n last : Int) : Works thePlan { n := n, last := last } := by
  refine ⟨(aboutReplies _ _), (aboutTheEnd _ _), (fun theAction isKnown goesOn isLegal => ?_)⟩
  rcases theAction with ⟨k⟩
  · exact aboutMove1 n last k isKnown goesOn isLegal

theorem worksEverywhere (p : Position) (isKnown : thePlan.InPlay p) : Works thePlan p := by
  cases p; exact (planWorks _ _)

/-- Who wins from each start. -/
theorem whoWins : ∀ n : Nat, (Lose (start n) ↔ n % 13 = 0 ∨ n % 13 = 7) ∧ (Win (start n) ↔ ¬ (n % 13 = 0 ∨ n % 13 = 7)) := by
  intro n; intros; refine Plan.decides worksEverywhere ⟨?_, ?_, ?_⟩
  · arithmetic -- the start is sound
  · arithmetic -- the start is safe
  · arithmetic -- the start is answered

/-! ========== 4. THE THEOREMS ========== -/

theorem win_lose_exclusive : ∀ p, ¬ (Win p ∧ Lose p) := fun _ h => h.1.not_lose h.2

theorem second_player_wins : ∀ n : Nat, Lose (start n) ↔ n % 13 = 0 ∨ n % 13 = 7 :=
  (fun x1 => (whoWins x1).1)

theorem first_player_wins : ∀ n : Nat, Win (start n) ↔ ¬ (n % 13 = 0 ∨ n % 13 = 7) :=
  (fun x1 => (whoWins x1).2)

theorem given_start : Win (start 2000) := by intros; exact (whoWins 2000).2.mpr (by evaluation)

theorem claims_hold : Claims := ⟨second_player_wins, first_player_wins, given_start⟩

#print axioms win_lose_exclusive
#print axioms second_player_wins
#print axioms first_player_wins
#print axioms given_start
#print axioms claims_hold
