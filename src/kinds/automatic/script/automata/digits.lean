-- What the proofs need to know of a numeration, and induction on digits.

--@ System
/-- A numeration whose places are worth `factor` times the last place plus `lag` times the one
before. With a lag, the digits are 0 and 1, and no two 1s are adjacent. -/
structure System extends Numeration where
  factor : Nat
  lag : Nat
  last_lt : ∀ n, last n < radix
  last_zero : last 0 = 0
  rest_zero : rest 0 = 0
  rest_lt : ∀ n, n ≠ 0 → rest n < n
  value : ∀ n, n = factor * rest n + lag * (rest (rest n) + last (rest n)) + last n
  apart : lag ≠ 0 → radix = 2 ∧ ∀ n, last n = 0 ∨ last (rest n) = 0
  append : ∀ m d, d < radix → (lag = 0 ∨ d = 0 ∨ last m = 0) → ∃ n, rest n = m ∧ last n = d

instance : Coe System Numeration := ⟨System.toNumeration⟩

theorem System.sum_rest (N : System) (v : List Nat) :
    (v.map N.rest).sum ≤ v.sum ∧ (¬ v.all (· == 0) → (v.map N.rest).sum < v.sum) := by
  induction v with
  | nil => simp
  | cons x v h =>
    have := N.rest_lt x
    have := N.rest_zero
    simp only [List.map_cons, List.sum_cons, List.all_cons]
    grind

theorem System.zeros (N : System) {v : List Nat} (z : v.all (· == 0)) :
    v.map N.rest = v ∧ N.letter v = 0 := by
  induction v <;> simp_all [Numeration.letter, N.rest_zero, N.last_zero]

/-- What holds of zeros, and survives one more digit on each number, holds of all numbers. -/
theorem System.induction (N : System) {C : List Nat → Prop} (zero : ∀ v, v.all (· == 0) → C v)
    (more : ∀ v, C (v.map N.rest) → C v) (v : List Nat) : C v := by
  induction h : v.sum using Nat.strongRecOn generalizing v with | _ n i
  by_cases z : v.all (· == 0)
  · exact zero v z
  · exact more v (i _ (h ▸ (N.sum_rest v).2 z) _ rfl)

theorem Automaton.stateWithin_zeros (A : Automaton) (N) (k) {v : List Nat} (z : v.all (· == 0)) :
    A.stateWithin N k v = 0 := by
  cases k <;> simp only [stateWithin, z, ite_true]

theorem Automaton.state_zeros (A : Automaton) (N) {v : List Nat} (z : v.all (· == 0)) :
    A.state N v = 0 := A.stateWithin_zeros N _ z

theorem Automaton.stateWithin_eq (A : Automaton) (N : System) (k j v) (a : v.sum ≤ k) (b : v.sum ≤ j) :
    A.stateWithin N k v = A.stateWithin N j v := by
  by_cases z : v.all (· == 0)
  · rw [A.stateWithin_zeros _ _ z, A.stateWithin_zeros _ _ z]
  · have := (N.sum_rest v).2 z
    match k, j with
    | 0, _ | _, 0 => omega
    | k + 1, j + 1 => simp only [stateWithin, A.stateWithin_eq N k j _ (by omega : (v.map N.rest).sum ≤ k) (by omega)]

/-- An automaton that ignores leading zeros reads the last letter last. -/
theorem Automaton.state_eq (A : Automaton) (N : System) (h : A.next 0 0 = 0) (v : List Nat) :
    A.state N v = A.next (A.state N (v.map N.rest)) (N.letter v) := by
  by_cases z : v.all (· == 0)
  · rw [(N.zeros z).1, (N.zeros z).2, A.state_zeros _ z, h]
  · have := (N.sum_rest v).2 z
    rw [state, A.stateWithin_eq N _ (v.sum + 1) v (by omega) (by omega), stateWithin, ite_else z, state,
      A.stateWithin_eq N _ (v.map N.rest).sum _ (by omega) (by omega)]

/-- `G` reads a number and what `F` makes of it. To `F`, a negative number is 0. -/
structure Computes (N : System) (G : Automaton) (F : Int → Int) : Prop where
  natural : ∀ x, 0 ≤ F x
  clamps : ∀ x, F x = F (max x 0)
  graph : ∀ x y : Nat, G.Accepts N [x, y] ↔ y = F x

--@ baseSystem
def baseSystem (b : Nat) (h : 2 ≤ b := by decide) : System where
  toNumeration := inBase b
  factor := b
  lag := 0
  last_lt n := Nat.mod_lt n (by omega : 0 < b)
  last_zero := Nat.zero_mod b
  rest_zero := Nat.zero_div b
  rest_lt n z := Nat.div_lt_self (by omega) h
  value n := by simp [inBase, Nat.div_add_mod]
  apart := by simp
  append m d l _ := ⟨d + b * m, by
    have l : d < b := l
    simp [inBase, Nat.add_mul_div_left _ _ (by omega : 0 < b), Nat.div_eq_of_lt l, Nat.mod_eq_of_lt l]⟩
