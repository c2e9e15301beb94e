-- From the starts in one window to the starts of every size.
-- The script defines `windowStart`, `thePeriod` and `Asked` before the first part, and `claimedAt`,
-- `asked_fold` and `claimed_right` before the second.

--@ window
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

--@ theorems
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
