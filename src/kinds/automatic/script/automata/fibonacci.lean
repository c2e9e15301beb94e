-- Zeckendorf's digits are a system, and the automata that read the functions that belong to it.

--@ placeSum
/-- What digits are worth, the last one first, when the places are `q, p + q, p + 2 q, …`. -/
def placeSum (p q : Nat) : List Bool → Nat
  | [] => 0
  | d :: l => (if d then q else 0) + placeSum q (p + q) l

/-- No two 1s are adjacent. -/
def OnesApart : List Bool → Prop
  | [] => True
  | d :: l => (d = false ∨ l.headD false = false) ∧ OnesApart l

theorem placeSum_add (p q r s : Nat) (l : List Bool) :
    placeSum (p + r) (q + s) l = placeSum p q l + placeSum r s l := by
  induction l generalizing p q r s with
  | nil => rfl
  | cons d l i =>
    simp only [placeSum, Nat.add_add_add_comm p r q s, i q (p + q)]
    split <;> omega

theorem placeSum_small {p q : Nat} {l : List Bool} (h : placeSum p q l < q) (r s : Nat) :
    placeSum r s l = 0 := by
  induction l generalizing p q r s with
  | nil => rfl
  | cons d l i =>
    cases d <;> simp [placeSum] at h ⊢
    · exact @i q (p + q) (by omega) ..
    · omega

theorem placeSum_exists (n : Nat) : ∃ l, OnesApart l ∧ n = placeSum 1 1 l := by
  have (k p q : Nat) (h : 0 < p ∧ p ≤ q ∧ n < q + k) :
      ∃ c l, OnesApart l ∧ n = c + placeSum p q l ∧ c < if l.headD false then p else q := by
    induction k generalizing p q with
    | zero => exact ⟨n, [], trivial, rfl, h.2.2⟩
    | succ k i =>
      have ⟨c, l, a, e, b⟩ := i q (p + q) (by omega)
      by_cases c < q
      · exact ⟨c, false :: l, ⟨.inl rfl, a⟩, by simpa [placeSum], ‹_›⟩
      · exact ⟨c - q, true :: l, ⟨by grind, a⟩, by simp [placeSum]; omega, by simp; grind⟩
  have ⟨c, l, a, e, b⟩ := this n 1 1 (by omega)
  exact ⟨l, a, by grind⟩

--@ fibonacciSystem
/-- The greedy way finds any digits whose 1s are apart. -/
theorem takePlaces_eq {n : Nat} (k p q c : Nat) (l : List Bool) (a : OnesApart l)
    (e : n = c + placeSum p q l) (b : c < if l.headD false then p else q)
    (h : 0 < p ∧ p ≤ q ∧ n < q + k) : takePlaces n p q k = (c, placeSum (q - p) p l) := by
  have small {p q c l} r (e : n = c + placeSum p q l) (h : n < q) :
      (n, 0) = (c, placeSum r p l) := by
    simp only [e, @placeSum_small p q l (by omega), Nat.add_zero]
  induction k generalizing p q c l with
  | zero => exact small _ e h.2.2
  | succ k i =>
    rw [takePlaces]
    split
    · exact small _ e ‹_›
    · match l with
      | [] => simp [placeSum] at e b; omega
      | d :: l =>
        rw [placeSum, ← Nat.add_assoc] at e
        rw [List.headD_cons] at b
        rw [i q (p + q) _ l a.2 e (by have := a.1; grind) (by omega), placeSum,
          Nat.add_sub_cancel, Nat.sub_add_cancel h.2.1]
        grind

theorem inFibonacci_digits {l : List Bool} (a : OnesApart l) :
    inFibonacci.rest (placeSum 1 1 l) = placeSum 1 1 l.tail ∧
      inFibonacci.last (placeSum 1 1 l) = if l.headD false then 1 else 0 := by
  match l with
  | [] => exact ⟨rfl, rfl⟩
  | d :: l =>
    have := @takePlaces_eq (placeSum 1 1 (d :: l)) (placeSum 1 1 (d :: l)) 1 2 _ l a.2 rfl
      (by have := a.1; grind) (by omega)
    exact ⟨congrArg (·.2) this, congrArg (·.1) this⟩

theorem OnesApart.tail : ∀ {l}, OnesApart l → OnesApart l.tail
  | [], a => a
  | _ :: _, a => a.2

theorem inFibonacci_value (n : Nat) :
    n = inFibonacci.rest n + (inFibonacci.rest (inFibonacci.rest n) +
      inFibonacci.last (inFibonacci.rest n)) + inFibonacci.last n := by
  obtain ⟨l, a, rfl⟩ := placeSum_exists n
  simp only [inFibonacci_digits a, inFibonacci_digits a.tail]
  match l with
  | [] => rfl
  | d :: l =>
    have : placeSum 1 2 l = _ := placeSum_add 1 1 0 1 l
    have : placeSum 0 1 l = (if l.headD false then 1 else 0) + placeSum 1 1 l.tail := by
      cases l <;> rfl
    grind [placeSum]

def fibonacciSystem : System where
  toNumeration := inFibonacci
  factor := 1
  lag := 1
  last_lt n := by
    obtain ⟨l, a, rfl⟩ := placeSum_exists n
    rw [(inFibonacci_digits a).2]
    split <;> decide
  last_zero := rfl
  rest_zero := rfl
  rest_lt n z := by
    have := inFibonacci_value n
    have := inFibonacci_value (inFibonacci.rest n)
    have : inFibonacci.rest 0 = 0 ∧ inFibonacci.last 0 = 0 := ⟨rfl, rfl⟩
    grind
  value n := by simpa only [Nat.one_mul] using inFibonacci_value n
  apart _ := ⟨rfl, fun n => by
    obtain ⟨l, a, rfl⟩ := placeSum_exists n
    simp only [inFibonacci_digits a, inFibonacci_digits a.tail]
    cases l <;> grind [OnesApart]⟩
  append m d b h := by
    obtain ⟨l, a, rfl⟩ := placeSum_exists m
    have b : d < 2 := b
    rw [(inFibonacci_digits a).2] at h
    have c := @inFibonacci_digits ((d == 1) :: l) ⟨by grind, a⟩
    exact ⟨_, c.1, by rw [c.2]; grind⟩

--@ lowestOne
/-- Of digits listed last first, keeps only the lowest 1. -/
def lowestOne : List Bool → List Bool
  | [] => []
  | d :: l => d :: if d then [] else lowestOne l

theorem lowestOne_le (p q : Nat) (l : List Bool) : placeSum p q (lowestOne l) ≤ placeSum p q l := by
  induction l generalizing p q with
  | nil => exact Nat.le_refl _
  | cons d l i => cases d <;> simp [lowestOne, placeSum, i]

/-- The place that is `k` above `q`. -/
def placeAbove (p q : Nat) : (k : Nat) → Nat
  | 0 => q
  | k + 1 => placeAbove q (p + q) k

theorem placeAbove_large (n : Nat) : n < placeAbove 1 1 (2 * n.log2 + 2) := by
  have (j p q : Nat) (h : q ≤ 2 * p) (g : p ≤ q) : 2 ^ j * q ≤ placeAbove p q (2 * j) := by
    induction j generalizing p q with
    | zero => simp [placeAbove]
    | succ j i =>
      refine Nat.le_trans ?_ (i (p + q) (q + (p + q)) (by omega) (by omega))
      rw [Nat.pow_succ, Nat.mul_assoc]
      exact Nat.mul_le_mul_left _ (by omega)
  exact Nat.lt_of_lt_of_le (by simpa using Nat.lt_log2_self)
    (this (n.log2 + 1) 1 1 (by omega) (by omega))

theorem fibonacciPart_eq {l : List Bool} (a : OnesApart l) :
    fibonacciPart (placeSum 1 1 l) = placeSum 1 1 (lowestOne l) := by
  have (n k p q c : Nat) (e : n = c + placeSum p q l) (b : c < if l.headD false then p else q)
      (g : p ≤ q) (h : n < placeAbove p q k) :
      (fibonacciFrom q (p + q : Nat) k).foldr
        (fun f (r, t) => if f ≤ r then (r - f, f) else (r, t)) ((n : Int), (0 : Int)) =
        ((c : Int), (placeSum p q (lowestOne l) : Int)) := by
    induction k generalizing p q c l with
    | zero =>
      have := @placeSum_small p q l (by rw [placeAbove] at h; omega) p q
      have := lowestOne_le p q l
      simp [fibonacciFrom]
      omega
    | succ k i =>
      rw [fibonacciFrom, List.foldr_cons, ← Int.natCast_add]
      match l with
      | [] =>
        have b : c < q := b
        rw [i a q (p + q) c e (by simp; omega) (by omega) h]
        simp [lowestOne, placeSum]
        omega
      | d :: l =>
        rw [placeSum, ← Nat.add_assoc] at e
        rw [List.headD_cons] at b
        rw [i a.2 q (p + q) _ e (by have := a.1; grind) (by omega) h]
        cases d <;> simp [lowestOne, placeSum] at b ⊢ <;> omega
  exact congrArg (·.2) (this _ _ 1 1 0 (by simp) (by simp) (by omega)
    (placeAbove_large (placeSum 1 1 l)))

theorem fibonacciPart_negative {x : Int} (h : x ≤ 0) : fibonacciPart x = 0 := by
  simp [fibonacciPart, Int.toNat_of_nonpos h, fibonacciFrom, show ¬ 2 ≤ x by omega,
    show ¬ 1 ≤ x by omega]

--@ fibonacciPart_computes
theorem fibonacciPart_computes : Computes fibonacciSystem (lowestPlace 2) fibonacciPart := by
  have apart l : OnesApart (lowestOne l) := by
    induction l with
    | nil => trivial
    | cons d l i => cases d <;> simp [lowestOne, OnesApart, i]
  have natural (x : Int) : 0 ≤ fibonacciPart x := by
    have ⟨l, a, e⟩ := placeSum_exists x.toNat
    have := fibonacciPart_eq a
    have := @fibonacciPart_negative x
    grind
  refine ⟨natural, fun x => by grind [fibonacciPart_negative], fun x y => ?_⟩
  refine (lowestPlace_accepts fibonacciSystem (fun x => (fibonacciPart x).toNat) (by decide)
    (fun x => ?_) x y).trans (by have := natural x; omega)
  obtain ⟨l, a, rfl⟩ := placeSum_exists x
  simp only [fibonacciSystem, inFibonacci_digits a, fibonacciPart_eq a, fibonacciPart_eq a.tail,
    Int.toNat_natCast, inFibonacci_digits (apart l)]
  match l with
  | [] | true :: _ | false :: _ => exact ⟨rfl, rfl⟩

--@ isFibonacci_iff
theorem isFibonacci_iff (x : Int) : IsFibonacci x ↔ 0 ≤ x ∧ fibonacciPart x = x := by
  have single (k p q : Nat) (h : x ∈ fibonacciFrom q (p + q : Nat) k) :
      ∃ l, OnesApart l ∧ lowestOne l = l ∧ x = placeSum p q l := by
    induction k generalizing p q with
    | zero => cases h
    | succ k i =>
      rcases List.mem_cons.1 h with h | h
      · exact ⟨[true], ⟨.inr rfl, trivial⟩, rfl, h⟩
      · have ⟨l, a, e, s⟩ := i q (p + q) h
        exact ⟨false :: l, ⟨.inl rfl, a⟩, by simpa [lowestOne], by simpa [placeSum]⟩
  have listed (k p q : Nat) l (e : x = placeSum p q (lowestOne l)) (h : x < placeAbove p q k) :
      x = 0 ∨ x ∈ fibonacciFrom q (p + q : Nat) k := by
    induction k generalizing p q l with
    | zero =>
      have := @placeSum_small p q (lowestOne l) (by rw [placeAbove] at h; omega) p q
      omega
    | succ k i =>
      match l with
      | [] => exact .inl e
      | true :: _ => exact .inr (List.mem_cons.2 (.inl e))
      | false :: l =>
        exact (i q (p + q) l (by simpa [lowestOne, placeSum] using e) h).imp_right (.tail _)
  have terms : IsFibonacci x ↔ x = 0 ∨ x ∈ fibonacciFrom 1 2 (2 * x.toNat.log2 + 2) := by
    simp [IsFibonacci, fibonacciFrom]
  rw [terms]
  constructor
  · rintro (rfl | h)
    · decide
    · obtain ⟨l, a, e, rfl⟩ := single _ 1 1 h
      exact ⟨by omega, by rw [fibonacciPart_eq a, e]⟩
  · intro ⟨p, h⟩
    have ⟨l, a, e⟩ := placeSum_exists x.toNat
    have := placeAbove_large x.toNat
    exact listed _ 1 1 l (by rw [← fibonacciPart_eq a, ← e, Int.toNat_of_nonneg p, h]) (by omega)

--@ shiftedDigits
/-- Reads two numbers, of which the second is the first with a 0 appended. The state is the digit
that the first must have next, or 2 after a mismatch. -/
def shiftedDigits : Automaton := ⟨fun s l => if s = l % 2 then l / 2 else 2, (· == 0)⟩

--@ shiftedUp
/-- `x` with a 0 appended: each place grows by the one below it. -/
def shiftedUp (x : Int) : Int :=
  (x.toNat + inFibonacci.rest x.toNat + inFibonacci.last x.toNat : Nat)

--@ shiftedUp_computes
theorem shiftedUp_computes : Computes fibonacciSystem shiftedDigits shiftedUp := by
  refine ⟨fun _ => Int.natCast_nonneg _, fun x => by grind [shiftedUp], fun x y => ?_⟩
  have state := pairInduction fibonacciSystem shiftedDigits rfl
    (fun x y s => s = if inFibonacci.rest y = x then inFibonacci.last y else 2) rfl
    (fun x y s h => by
      have := sameDigits fibonacciSystem (inFibonacci.rest y) x
      have : inFibonacci.last x < 2 := fibonacciSystem.last_lt x
      have : inFibonacci.radix = 2 := rfl
      simp only [shiftedDigits, fibonacciSystem] at *
      grind) x y
  refine beq_iff_eq.trans ?_
  have ⟨n, r, l⟩ := fibonacciSystem.append x 0 (by decide) (by simp)
  have := inFibonacci_value n
  have := sameDigits fibonacciSystem y n
  rw [state, shiftedUp, Int.toNat_natCast]
  simp only [fibonacciSystem] at *
  grind

--@ squareRoot_bounds
theorem squareRoot_bounds (n : Nat) :
    ∃ s : Nat, squareRoot n = s ∧ s * s ≤ n ∧ n < (s + 1) * (s + 1) := by
  have (k r : Nat) (h : r * r ≤ n ∧ n < (r + 2 ^ k) * (r + 2 ^ k)) :
      let s := (List.range k).foldr
        (fun i r => if (r + 2 ^ i) * (r + 2 ^ i) ≤ n then r + 2 ^ i else r) r
      s * s ≤ n ∧ n < (s + 1) * (s + 1) := by
    induction k generalizing r with
    | zero => exact h
    | succ k i =>
      rw [List.range_succ, List.foldr_append]
      rw [Nat.pow_succ, Nat.mul_two, ← Nat.add_assoc] at h
      refine i _ ?_
      by_cases c : (r + 2 ^ k) * (r + 2 ^ k) ≤ n <;>
        simp only [List.foldr, c, ite_true, ite_false] <;> grind
  refine ⟨_, rfl, this (n.log2 / 2 + 1) 0 ⟨Nat.zero_le n, ?_⟩⟩
  rw [Nat.zero_add, ← Nat.pow_add]
  exact Nat.lt_of_lt_of_le Nat.lt_log2_self (Nat.pow_le_pow_right (by omega) (by omega))

--@ goldenMultiple_eq
/-- It has the sign of `a - φ b`, and `(a, b) ↦ (a + b, a)` negates it. -/
def goldenForm (a b : Int) : Int := a * a - a * b - b * b

theorem goldenForm_signs (n : Nat) :
    goldenForm (shiftedUp n + 1) (n + 1) < 0 ∧ 0 < goldenForm (shiftedUp n + 2) (n + 1) := by
  induction n using Nat.strongRecOn with | _ n i
  by_cases z : n = 0
  · subst z
    decide
  · have i := i (inFibonacci.rest n) (fibonacciSystem.rest_lt n z)
    have d : inFibonacci.last n < 2 := fibonacciSystem.last_lt n
    have v := inFibonacci_value n
    have w := inFibonacci_value (inFibonacci.rest n)
    have step (u r d : Int) (_ : 0 ≤ r ∧ u ≤ 2 * r) (h : d = 0 ∨ d = 1)
        (i : goldenForm (u + 1) (r + 1) < 0 ∧ 0 < goldenForm (u + 2) (r + 1)) :
        goldenForm (u + d + r + d + 1) (u + d + 1) < 0 ∧
          0 < goldenForm (u + d + r + d + 2) (u + d + 1) := by
      clear v w z
      rcases h with rfl | rfl <;> grind [goldenForm]
    have e : n = shiftedUp (inFibonacci.rest n) + inFibonacci.last n := by
      rw [shiftedUp, Int.toNat_natCast]; omega
    have := step _ _ (inFibonacci.last n) (by rw [shiftedUp, Int.toNat_natCast]; omega) (by omega) i
    rwa [← e] at this

theorem goldenMultiple_eq (x : Int) :
    goldenMultiple x = if x ≤ 0 then 0 else shiftedUp (x - 1) + 1 := by
  rw [goldenMultiple]
  split
  · rfl
  obtain ⟨n, rfl⟩ : ∃ n : Nat, x = n + 1 := ⟨(x - 1).toNat, by omega⟩
  have ⟨s, e, below, above⟩ := squareRoot_bounds (5 * (n + 1) * (n + 1))
  have ⟨l, u⟩ := goldenForm_signs n
  obtain ⟨m, h⟩ : ∃ m : Nat, shiftedUp n = n + m :=
    ⟨inFibonacci.rest n + inFibonacci.last n, by rw [shiftedUp, Int.toNat_natCast]; omega⟩
  rw [h, goldenForm] at l u
  have : n + 2 * m + 1 < s + 1 := Nat.mul_self_lt_mul_self_iff.1 (by clear e h; grind)
  have : s < n + 2 * m + 3 := Nat.mul_self_lt_mul_self_iff.1 (by clear e h; grind)
  have e : squareRoot (5 * (n + 1) * (n + 1)) = s := e
  rw [e, Int.add_sub_cancel]
  omega
