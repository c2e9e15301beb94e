-- Ranks, which are compared in dictionary order.

--@ Lower
/-- The first entry that differs is lower in `q`, and up to there none is negative in `p`. -/
def Lower : (q p : List Int) → Prop
  | x :: q, y :: p => 0 ≤ y ∧ (x < y ∨ (x = y ∧ Lower q p))
  | _, _ => False

theorem Lower.induction {C : List Int → Prop} (n : Nat)
    (h : ∀ p, p.length = n → (∀ q, q.length = n → Lower q p → C q) → C p) : ∀ p, p.length = n → C p := by
  induction n generalizing C with
  | zero => exact fun p l => h p l fun q _ w => by cases p <;> simp_all [Lower]
  | succ n i =>
    suffices ∀ k (y : Int), (y + 1).toNat = k → ∀ p, p.length = n → C (y :: p) from
      fun | y :: p, l => this _ y rfl p (by simpa using l)
    intro k
    induction k using Nat.strongRecOn with | _ k j
    refine fun y e => i fun p l r => h _ (by simpa using l) fun | x :: q, m, ⟨_, w⟩ => ?_
    have m : q.length = n := by simpa using m
    rcases w with w | ⟨rfl, w⟩
    · exact j _ (by omega) x rfl q m
    · exact r q m w

--@ uncons
theorem List.uncons {l : List Int} {n} (h : l.length = n + 1) : ∃ x m, l = x :: m ∧ m.length = n := by
  cases l
  · cases h
  · exact ⟨_, _, rfl, Nat.succ.inj h⟩
