-- A direct proof by induction, where the rules and the safe positions are linear.
-- The definitions of one game go between the parts.

--@ order
/-- `f` is lower at `q` than at `p`, where it is not negative; or it is the same, and `Tie` holds. -/
def Lower (f : Position → Int) (Tie : Position → Position → Prop) (q p : Position) : Prop :=
  (0 ≤ f p ∧ f q < f p) ∨ (f q = f p ∧ Tie q p)

def Never (q p : Position) : Prop := False

theorem Never.ends : WellFounded Never := ⟨fun p => ⟨p, nofun⟩⟩

theorem Lower.ends {f Tie} (w : WellFounded Tie) : WellFounded (Lower f Tie) :=
  Subrelation.wf (r := InvImage (Prod.Lex (· < ·) Tie) fun p => ((f p + 1).toNat, p))
    (fun h => Prod.lex_def.mpr (h.imp (by dsimp; omega) (.imp_left (by dsimp; omega))))
    (InvImage.wf _ (Prod.lex Nat.lt_wfRel ⟨Tie, w⟩).wf)

/-- One of these actions has the property `P`. -/
def AnyOf (P : Action → Prop) : List Action → Prop
  | [] => False
  | a :: l => P a ∨ AnyOf P l

theorem AnyOf.some {P} : ∀ {l}, AnyOf P l → ∃ a, P a
  | a :: _, h => h.elim (⟨a, ·⟩) AnyOf.some

--@ terms
/-- The result `r` is what `Safe` foretells. -/
def Foretold (p : Position) (r : Result) : Prop :=
  (Safe p → r = .previousWins) ∧ (¬ Safe p → r = .nextWins)

/-- The action keeps to the positions in play, and brings the end closer. -/
def Advances (p : Position) (a : Action) : Prop := InPlay (after p a) ∧ Closer (after p a) p

--@ tactic
section
variable {c : Prop} [Decidable c] {x i v : Int} {l m : List Int}
theorem itemAt_cons : itemAt (x :: l) i = if i ≤ 0 then x else itemAt l (i - 1) := by
  unfold itemAt; split
  · rw [show i.toNat = 0 by omega]; rfl
  · rw [show i.toNat = (i - 1).toNat + 1 by omega]; rfl
theorem withItem_cons :
    withItem (x :: l) i v = if i ≤ 0 then v :: l else x :: withItem l (i - 1) v := by
  unfold withItem; split
  · rw [show i.toNat = 0 by omega]; rfl
  · rw [show i.toNat = (i - 1).toNat + 1 by omega]; rfl
theorem withItem_nil : withItem [] i v = [] := rfl
theorem absOf_eq : absOf x = max x (0 - x) := by rw [Int.zero_sub, absOf]
theorem mem_if : x ∈ (if c then l else m) ↔ (c ∧ x ∈ l) ∨ (¬ c ∧ x ∈ m) := by split <;> simp [*]
theorem ending_if {a b r : Option Result} :
    (if c then a else b) = r ↔ (c ∧ a = r) ∨ (¬ c ∧ b = r) := by split <;> simp [*]
theorem anyOf_if {P a b} :
    AnyOf P (if c then a else b) ↔ (c → AnyOf P a) ∧ (¬ c → AnyOf P b) := by split <;> simp [*]
end

/-- Opens the definitions, which leaves linear arithmetic, and decides each case. -/
macro "arithmetic" : tactic => `(tactic| (
  simp only [GAME,
    Legal, after, ending, stuck, start, otherPlayer, noResult, endsIn, InPlay, Safe, Closer, Lower,
    Never, Foretold, Advances, Good, CanMove, AnyOf, EachPosition, EachAction, absOf_eq,
    leastOf, greatestOf, sumOf, sizeOfList, copiesOf, itemAt_cons, withItem_cons, withItem_nil,
    mem_if, ending_if, anyOf_if, mem_fromTo, List.mem_append, List.mem_cons, List.not_mem_nil,
    List.foldl, List.headD, List.length, List.replicate, Option.some.injEq, reduceCtorEq,
    ↓reduceIte, Int.reduceAdd, Int.reduceSub, Int.reduceMul, Int.reduceDiv, Int.reduceMod,
    Int.reducePow, Int.reduceNeg, Int.reduceToNat, Int.reduceEq, Int.reduceNe, Int.reduceLT,
    Int.reduceLE, Int.reduceGT, Int.reduceGE, Int.min_self, Int.max_self, true_and, and_true,
    false_and, and_false, true_or, or_true, false_or, or_false, not_true_eq_false,
    not_false_eq_true, true_implies, false_implies, implies_true, imp_false, true_iff, iff_true,
    false_iff, iff_false, ne_eq]
  repeat' first | with_reducible apply And.intro | intro
  all_goals DECIDE))

--@ argument
/-- Where a rule ends the game, the result is as foretold. -/
theorem ends_as_foretold (r : Result) :
    EachPosition fun p => InPlay p → ending p = endsIn r → Foretold p r := by
  cases r <;> arithmetic

/-- No move leads from a safe position to a safe one. -/
theorem safe_to_unsafe : EachPosition fun p => EachAction fun a =>
    InPlay p → ending p = noResult → Legal p a → Safe p → ¬ Safe (after p a) := by
  arithmetic

/-- From any other position, the stated reply leaves a safe one. -/
theorem reply_is_good : EachPosition fun p =>
    InPlay p → ending p = noResult → CanMove p → ¬ Safe p → AnyOf (Good p) (theReplies p) := by
  arithmetic

--@ every move advances
/-- Play cannot go on for ever. -/
theorem moves_advance : EachPosition fun p => EachAction fun a =>
    InPlay p → ending p = noResult → Legal p a → Advances p a := by
  arithmetic

theorem advances {p a} (i : InPlay p) (e : ending p = noResult) (l : Legal p a)
    (_ : Safe p ∨ Good p a) : Advances p a :=
  (moves_advance.all i).all a l i e l

--@ some moves advance
/-- Play cannot go on for ever, if one player keeps to the good moves. -/
theorem moves_advance : EachPosition fun p => EachAction fun a =>
    InPlay p → ending p = noResult → Legal p a → Safe p → Advances p a := by
  arithmetic

theorem advances {p a} (i : InPlay p) (e : ending p = noResult) (l : Legal p a)
    (h : Safe p ∨ Good p a) : Advances p a :=
  h.elim ((moves_advance.all i).all a l i e l) (·.2.2)

--@ stuck loses
theorem when_stuck {p} (_ : InPlay p) (_ : ending p = noResult) :
    (CanMove p ∧ ((∀ a, ¬ Legal p a) → stuck p = .previousWins)) ∨
      ((∀ a, ¬ Legal p a) ∧ Foretold p (stuck p)) :=
  .inl ⟨trivial, fun _ => rfl⟩

--@ stuck may not lose
/-- If any action is legal, one of the simplest is. -/
theorem can_move : EachPosition fun p => EachAction fun a =>
    InPlay p → ending p = noResult → Legal p a → CanMove p := by
  arithmetic

/-- Where none is, the result is as foretold. -/
theorem stuck_as_foretold : EachPosition fun p =>
    InPlay p → ending p = noResult → ¬ CanMove p → Foretold p (stuck p) := by
  arithmetic

theorem when_stuck {p} (i : InPlay p) (e : ending p = noResult) :
    (CanMove p ∧ ((∀ a, ¬ Legal p a) → stuck p = .previousWins)) ∨
      ((∀ a, ¬ Legal p a) ∧ Foretold p (stuck p)) := by
  by_cases c : CanMove p
  · exact .inl ⟨c, fun n => (AnyOf.some c).elim fun a l => (n a l).elim⟩
  · exact .inr ⟨fun a l => c ((can_move.all i).all a l i e l), stuck_as_foretold.all i i e c⟩

--@ induction
/-- The player to move loses at the safe positions, and wins at the others. -/
theorem solved (p : Position) : InPlay p → (Safe p → Lose p) ∧ (¬ Safe p → Win p) := by
  induction p using closer_ends.induction with | _ p later
  intro i
  have over {r} (o : Over p r) (f : Foretold p r) : (Safe p → Lose p) ∧ (¬ Safe p → Win p) :=
    ⟨fun s => .byEnding (f.1 s ▸ o), fun s => .byEnding (f.2 s ▸ o)⟩
  cases e : ending p with
  | some r => exact over (.inl e) ((ends_as_foretold r).all i i e)
  | none =>
    have next {a} l h := later (after p a) (advances i e l h).2 (advances i e l h).1
    obtain ⟨c, loses⟩ | ⟨n, f⟩ := when_stuck i e
    · refine ⟨fun s => ?_, fun s => ?_⟩
      · by_cases h : ∃ a, Legal p a
        · refine .byMoves (h.elim fun a l => ⟨_, e, a, l, rfl⟩) fun q ⟨_, a, l, k⟩ => ?_
          exact k ▸ (next l (.inl s)).2 ((safe_to_unsafe.all i).all a l i e l s)
        · exact .byEnding (.inr ⟨e, not_exists.mp h, (loses (not_exists.mp h)).symm⟩)
      · obtain ⟨a, g⟩ := (reply_is_good.all i i e c s).some
        exact .byMove ⟨e, a, g.1, rfl⟩ ((next g.1 (.inr g)).1 (by simp only [Good] at g; simp only [g]))
    · exact over (.inr ⟨e, n, rfl⟩) f

--@ exactly
theorem lose_exactly {p C} (h : InPlay p ∧ (Safe p → C) ∧ (C → Safe p)) : Lose p ↔ C :=
  have ⟨l, w⟩ := solved p h.1
  ⟨fun k => h.2.1 (Classical.byContradiction fun s => (w s).not_lose k), fun c => l (h.2.2 c)⟩

theorem win_exactly {p C} (h : InPlay p ∧ (¬ Safe p → C) ∧ (C → ¬ Safe p)) : Win p ↔ C :=
  have ⟨l, w⟩ := solved p h.1
  ⟨fun k => h.2.1 fun s => k.not_lose (l s), fun c => w (h.2.2 c)⟩

--@ whenever
theorem lose_at {p} (h : InPlay p ∧ Safe p) : Lose p := (solved p h.1).1 h.2

theorem win_at {p} (h : InPlay p ∧ ¬ Safe p) : Win p := (solved p h.1).2 h.2
