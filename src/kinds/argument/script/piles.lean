-- Why a plan that works is a proof. The script defines the plan and shows that it works.

--@ theorem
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
