-- The nim values packed into one number, and sets of values as bits, both of which a kernel reads
-- quickly. The script defines `packedValues`, `valueBits` and `windowEnd` first.

--@ packed
def packedValue (n : Nat) : Nat :=
  Nat.mod (Nat.shiftRight packedValues (Nat.mul valueBits n)) (Nat.pow 2 valueBits)

/-- Whether `l` gives the packed values from `n` on. -/
def listsFrom (l : List Nat) : Nat → Bool :=
  l.rec (fun _ => true) fun x _ r n =>
    (Nat.beq (packedValue n) x).rec false (Nat.rec false (fun m _ => r m) (Nat.add n 2))

theorem listsFrom_getD {l n} (h : listsFrom l n = true) (i) (k : i < l.length) :
    l.getD i 0 = packedValue (n + i) := by
  induction l generalizing n i with
  | nil => cases k
  | cons x l r =>
    have h : (Nat.beq (packedValue n) x).rec false (listsFrom l (n + 1)) = true := h
    cases e : Nat.beq (packedValue n) x <;> rw [e] at h
    · cases h
    · cases i with
      | zero => exact (Nat.eq_of_beq_eq_true e).symm
      | succ i => exact (r h i (Nat.lt_of_succ_lt_succ k)).trans (congrArg _ (by omega))

theorem listed_packed (i) (h : i < listedCount) : listedValues.getD i 0 = packedValue i := by
  have l : listedValues.length = listedCount := by decide +kernel
  simpa using listsFrom_getD (n := 0) (by decide +kernel) i (l ▸ h)

/-- Whether bit `m` is the lowest that `s` lacks. -/
def lacksFirst (s m : Nat) : Bool :=
  Nat.beq (Nat.mod s (Nat.pow 2 (Nat.succ m))) (Nat.sub (Nat.pow 2 m) 1)

theorem IsMex.of_bits {S s m} (h : lacksFirst s m = true) (e : ∀ v, s.testBit v = true ↔ S v) :
    IsMex S m := fun v l => by
  have h : s % 2 ^ (m + 1) = 2 ^ m - 1 := Nat.eq_of_beq_eq_true h
  have := congrArg (Nat.testBit · v) h
  simp only [Nat.testBit_mod_two_pow, Nat.testBit_two_pow_sub_one] at this
  simpa [← e, Nat.lt_succ_of_le l] using congrArg (· = true) this

def unionOf {α : Type} (l : List α) (f : α → Nat) : Nat := l.rec 0 fun x _ r => Nat.lor (f x) r

theorem testBit_unionOf {α : Type} {l : List α} {f v} :
    (unionOf l f).testBit v = true ↔ ∃ x ∈ l, (f x).testBit v = true := by
  induction l with
  | nil => simp [unionOf]
  | cons x l i => show (f x ||| unionOf l f).testBit v = true ↔ _; simp [i]

theorem testBit_single {u v : Nat} : (Nat.pow 2 u).testBit v = true ↔ u = v := by
  show (2 ^ u).testBit v = true ↔ _
  simp [Nat.testBit_two_pow]

--@ bounded
theorem packed_right (n) (h : n < windowEnd) : packedValue n = nimValue n := (listed_packed n h).symm

--@ periodic
def placeOf (n : Nat) : Nat :=
  if n < thePreperiod then n else thePreperiod + (n - thePreperiod) % thePeriod

theorem nimValue_repeats (n) (h : thePreperiod ≤ n) : nimValue (n + thePeriod) = nimValue n := by
  show listedValues.getD (placeOf _) 0 = listedValues.getD (placeOf _) 0
  rw [placeOf, placeOf, ite_else (by omega), ite_else (by omega), Nat.sub_add_comm h, Nat.add_mod_right]

def repeatsAt (n : Nat) : Bool := Nat.beq (packedValue (Nat.add n thePeriod)) (packedValue n)

theorem packed_repeats : ∀ i, i < windowEnd - listedCount → repeatsAt (Nat.add thePreperiod i) = true :=
  THE_REPEATS

theorem packed_right (n) (h : n < windowEnd) : packedValue n = nimValue n := by
  have ⟨c, z⟩ : listedCount = thePreperiod + thePeriod ∧ 0 < thePeriod := by decide +kernel
  induction n using Nat.strongRecOn with | _ n i
  by_cases l : n < listedCount
  · show _ = listedValues.getD (placeOf n) 0
    rw [← listed_packed n l, placeOf]
    split
    · rfl
    · rw [Nat.mod_eq_of_lt (by omega), Nat.add_sub_cancel' (by omega)]
  · obtain ⟨m, rfl⟩ : ∃ m, n = thePreperiod + m + thePeriod := ⟨n - listedCount, by omega⟩
    rw [nimValue_repeats _ (by omega), ← i _ (by omega) (by omega)]
    exact Nat.eq_of_beq_eq_true (packed_repeats m (by omega))
