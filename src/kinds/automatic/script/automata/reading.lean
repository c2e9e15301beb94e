-- How an automaton reads numbers. A statement holds these parts if it has no plainer condition.

--@ Numeration
/-- A way to write numbers: every digit is below `radix`, `last n` is the last digit of `n`, and
`rest n` is the number that its other digits spell. -/
structure Numeration where
  radix : Nat
  rest : Nat → Nat
  last : Nat → Nat

--@ inBase
def inBase (b : Nat) : Numeration := { radix := b, rest := (· / b), last := (· % b) }

--@ inFibonacci
/-- Takes from `n` each of the places `q, p + q, p + 2 q, …` that fits, the greatest first; there
are at most `k`. Gives what is left, and the sum of the places just below those taken. -/
def takePlaces (n p q : Nat) : (k : Nat) → Nat × Nat
  | 0 => (n, 0)
  | k + 1 =>
    if n < q then (n, 0) else
      let (left, sum) := takePlaces n q (p + q) k
      if left < q then (left, sum) else (left - q, sum + p)

/-- Zeckendorf's digits. The places are worth 1, 2, 3, 5, 8, …, so the last digit is what is left
when 2, 3, 5, 8, … have been taken. -/
def inFibonacci : Numeration :=
  { radix := 2, rest := fun n => (takePlaces n 1 2 n).2, last := fun n => (takePlaces n 1 2 n).1 }

--@ Automaton
/-- It begins in state 0, and goes from state `s` to `next s l` on reading the letter `l`. -/
structure Automaton where
  next : Nat → Nat → Nat
  accepting : Nat → Bool

/-- The last digits `a, b, c, …` of some numbers, as the one letter `a + b r + c r² + …`. -/
def Numeration.letter (N : Numeration) : List Nat → Nat
  | [] => 0
  | x :: v => N.last x + N.radix * N.letter v

/-- The state after reading numbers of at most `k` digits side by side, the leading digits first. -/
def Automaton.stateWithin (A : Automaton) (N : Numeration) : (k : Nat) → List Nat → Nat
  | 0, _ => 0
  | k + 1, v => if v.all (· == 0) then 0 else A.next (A.stateWithin N k (v.map N.rest)) (N.letter v)

/-- No number has more digits than the sum of them all. -/
def Automaton.state (A : Automaton) (N : Numeration) (v : List Nat) : Nat := A.stateWithin N v.sum v

abbrev Automaton.Accepts (A : Automaton) (N : Numeration) (v : List Nat) : Prop :=
  A.accepting (A.state N v) = true

--@ withRows
/-- Row `s` lists where the letters 0, 1, 2, … lead from state `s`. The states `a` accept. -/
def withRows (r : List (List Nat)) (a : List Nat) : Automaton :=
  { next := fun s l => (r.getD s []).getD l 0, accepting := a.contains }
