-- From what the automata say of one move to who wins.

--@ play
/-- The game is over and lost at `p`, or every move leaves a position that is won, of lower rank. -/
def KeepsLost (p : Position) : Prop :=
  ending p = endsIn .previousWins ∨ (ending p = noResult ∧ (stuck p = .previousWins ∨ SomeMove p fun _ => True) ∧
    ¬ SomeMove p fun q => ¬ (Lower (rankOf q) (rankOf p) ∧ MarkedWon q))

/-- The game is over and won at `p`, or some move leaves a position that is lost, of lower rank. -/
def KeepsWon (p : Position) : Prop :=
  ending p = endsIn .nextWins ∨ (ending p = noResult ∧ ((stuck p = .nextWins ∧ ¬ SomeMove p fun _ => True) ∨
    SomeMove p fun q => MarkedLost q ∧ Lower (rankOf q) (rankOf p)))

theorem marks_are_right
    (keeps : ∀ p, Shaped p → (MarkedLost p → KeepsLost p) ∧ (MarkedWon p → KeepsWon p)) (p : Position) :
    Shaped p → (MarkedLost p → Lose p) ∧ (MarkedWon p → Win p) := by
  refine Lower.induction (C := fun r => ∀ p, rankOf p = r → Shaped p → (MarkedLost p → Lose p) ∧ (MarkedWon p → Win p))
    (rankOf p).length (fun r _ i q e s => ?_) _ rfl p rfl
  subst e
  have next (a) := fun w => i (rankOf (after q a)) rfl w _ rfl (shaped_after s a)
  have := keeps q s
  simp only [KeepsLost, KeepsWon, someMove_iff, and_true] at this
  refine ⟨fun m => ?_, fun m => ?_⟩
  · rcases this.1 m with e | ⟨e, can, all⟩
    · exact .byEnding (.inl e)
    by_cases k : ∃ a, Legal q a
    · refine .byMoves (k.elim fun a l => ⟨_, e, a, l, rfl⟩) ?_
      rintro _ ⟨_, a, l, rfl⟩
      have := Classical.not_not.1 fun w => all ⟨a, l, w⟩
      exact (next a this.1).2 this.2
    · exact .byEnding (.inr ⟨e, fun a l => k ⟨a, l⟩, (can.resolve_right k).symm⟩)
  · rcases this.2 m with e | ⟨e, ⟨r, k⟩ | ⟨a, l, m, w⟩⟩
    · exact .byEnding (.inl e)
    · exact .byEnding (.inr ⟨e, fun a l => k ⟨a, l⟩, r.symm⟩)
    · exact .byMove ⟨e, a, l, rfl⟩ ((next a w).1 m)

/-- If the marks follow a condition at a start, so does the winner. -/
theorem winner_exactly {p} {c : Prop} (h : (c → MarkedLost p) ∧ (¬ c → MarkedWon p))
    (r : (MarkedLost p → Lose p) ∧ (MarkedWon p → Win p)) : (Lose p ↔ c) ∧ (Win p ↔ ¬ c) := by
  have := @Win.not_lose p
  grind
