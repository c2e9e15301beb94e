-- The functions of the rules language. None uses well-founded recursion, which a kernel runs slowly.

--@ fromTo
/-- The integers from `a` to `b`, both included. -/
def fromTo (a b : Int) : List Int := (List.range (b + 1 - a).toNat).map fun (i : Nat) => a + i

--@ forEach
/-- The lists that `f` gives for the members of `l`, joined. -/
def forEach {α : Type} (l : List Int) (f : Int → List α) : List α := l.flatMap f

--@ itemAt
/-- The item at place `i`, counted from 0. -/
def itemAt (l : List Int) (i : Int) : Int := l.getD i.toNat 0

--@ withItem
/-- The list with `v` at place `i`, counted from 0. -/
def withItem (l : List Int) (i v : Int) : List Int := l.set i.toNat v

--@ copiesOf
def copiesOf (v c : Int) : List Int := List.replicate c.toNat v

--@ toPower
def toPower (b e : Int) : Int := b ^ e.toNat

--@ absOf
def absOf (x : Int) : Int := max x (-x)

--@ squareRoot
/-- The greatest number whose square is at most `x`, found one binary digit at a time. -/
def squareRoot (x : Int) : Int :=
  ((List.range (x.toNat.log2 / 2 + 1)).foldr
    (fun i r => if (r + 2 ^ i) * (r + 2 ^ i) ≤ x.toNat then r + 2 ^ i else r) 0 : Nat)

--@ gcdOf
def gcdOf (a b : Int) : Int := Int.gcd a b

--@ xorOf
def xorOf (a b : Int) : Int := (a.toNat ^^^ b.toNat : Nat)

--@ xorOfList
def xorOfList (l : List Int) : Int := l.foldl xorOf 0

--@ leastOf
def leastOf (l : List Int) : Int := l.foldl min (l.headD 0)

--@ greatestOf
def greatestOf (l : List Int) : Int := l.foldl max (l.headD 0)

--@ sumOf
def sumOf (l : List Int) : Int := l.foldl (· + ·) 0

--@ sizeOfList
def sizeOfList (l : List Int) : Int := l.length

--@ divisorsOf
/-- The positive divisors of `x`, each once: those up to its root, and their partners. None for 0. -/
def divisorsOf (x : Int) : List Int :=
  forEach (fromTo 1 (squareRoot x)) fun d =>
    if x % d ≠ 0 then [] else if d * d = x then [d] else [d, x / d]

--@ digitsWithin
/-- The digits of `x` in base `b`, if it has at most `k + 1`. -/
def digitsWithin (b x : Int) : (k : Nat) → List Int
  | 0 => [x]
  | k + 1 => if x < b then [x] else digitsWithin b (x / b) k ++ [x % b]

--@ digitsOf
def digitsOf (x b : Int) : List Int := digitsWithin b x x.toNat.log2

--@ IsPrime
def IsPrime (x : Int) : Prop := 2 ≤ x ∧ ∀ d ∈ fromTo 2 (squareRoot x), x % d ≠ 0
instance (x : Int) : Decidable (IsPrime x) := by unfold IsPrime; infer_instance

--@ IsSquare
def IsSquare (x : Int) : Prop := squareRoot x * squareRoot x = x
instance (x : Int) : Decidable (IsSquare x) := by unfold IsSquare; infer_instance

--@ fibonacciFrom
/-- `k` terms of the sequence that begins `a, b`, in which each is the sum of the two before. -/
def fibonacciFrom (a b : Int) : (k : Nat) → List Int
  | 0 => []
  | k + 1 => a :: fibonacciFrom b (a + b) k

--@ IsFibonacci
/-- 0 counts. The sequence at least doubles in two steps, so the later terms exceed `x`. -/
def IsFibonacci (x : Int) : Prop := x ∈ fibonacciFrom 0 1 (2 * x.toNat.log2 + 4)
instance (x : Int) : Decidable (IsFibonacci x) := by unfold IsFibonacci; infer_instance

--@ IsPower
/-- 1 counts. The base is at least 2, so higher powers exceed `x`. -/
def IsPower (x b : Int) : Prop := ∃ e ∈ List.range (x.toNat.log2 + 1), b ^ e = x
instance (x b : Int) : Decidable (IsPower x b) := by unfold IsPower; infer_instance

--@ powerWithin
/-- The greatest power of `b`, up to `b ^ k`, that divides `x`. -/
def powerWithin (b x : Int) : (k : Nat) → Int
  | 0 => 1
  | k + 1 => if x % b = 0 then b * powerWithin b (x / b) k else 1

--@ powerPart
/-- The greatest power of `b` that divides `x`, and 0 for 0. The base is at least 2. -/
def powerPart (x b : Int) : Int := if x ≤ 0 then 0 else powerWithin b x x.toNat.log2

--@ leastPrimeFactor
/-- The least divisor of `x` from 2 up to its root, or else `x` itself, as for 0 and 1. -/
def leastPrimeFactor (x : Int) : Int := ((fromTo 2 (squareRoot x)).find? (x % · = 0)).getD x

--@ factorsWithin
/-- The prime factors of `x`, if it has at most `k`. -/
def factorsWithin (x : Int) : (k : Nat) → List Int
  | 0 => []
  | k + 1 => if x < 2 then [] else leastPrimeFactor x :: factorsWithin (x / leastPrimeFactor x) k

--@ primeFactorsOf
/-- The prime factors of `x`, least first and with repeats. None for 0 and 1. -/
def primeFactorsOf (x : Int) : List Int := factorsWithin x x.toNat.log2

--@ primeFactorNotOne
/-- The least prime factor of `x` whose remainder by `m` is not 1, or 0 if there is none. -/
def primeFactorNotOne (x m : Int) : Int := ((primeFactorsOf x).find? (· % m ≠ 1)).getD 0

--@ primeFactorCount
def primeFactorCount (x : Int) : Int := (primeFactorsOf x).length

--@ IsPrimePower
/-- 1 does not count. -/
def IsPrimePower (x : Int) : Prop := 2 ≤ x ∧ IsPower x (leastPrimeFactor x)
instance (x : Int) : Decidable (IsPrimePower x) := by unfold IsPrimePower; infer_instance

--@ floorWithin
/-- The greatest power of `b`, up to `b ^ k`, that is at most `x`. -/
def floorWithin (b x : Int) : (k : Nat) → Int
  | 0 => 1
  | k + 1 => if x < b then 1 else b * floorWithin b (x / b) k

--@ floorPower
/-- The greatest power of `b` that is at most `x`, and 0 for 0. The base is at least 2. -/
def floorPower (x b : Int) : Int := if x ≤ 0 then 0 else floorWithin b x x.toNat.log2

--@ oddPart
/-- The greatest odd divisor of `x`, and 0 for 0. -/
def oddPart (x : Int) : Int := x / powerPart x 2

--@ fibonacciPart
/-- The last term when `x` is written as a sum of Fibonacci numbers, greedily. It is 0 for 0. -/
def fibonacciPart (x : Int) : Int :=
  ((fibonacciFrom 1 2 (2 * x.toNat.log2 + 2)).foldr
    (fun f (r, t) => if f ≤ r then (r - f, f) else (r, t)) (x, 0)).2

--@ goldenMultiple
/-- `x` times the golden ratio, rounded down. -/
def goldenMultiple (x : Int) : Int := if x ≤ 0 then 0 else (x + squareRoot (5 * x * x)) / 2

--@ withHeap
/-- Puts a heap in its place among heaps that are listed largest first. -/
def withHeap (x : Int) : List Int → List Int
  | [] => [x]
  | y :: l => if x < y then y :: withHeap x l else x :: y :: l

--@ withHeaps
/-- The heaps `l`, and those of `m` that are not empty. -/
def withHeaps (l m : List Int) : List Int := m.foldr (fun x r => if x = 0 then r else withHeap x r) l

--@ withoutHeap
/-- The heaps `l`, less one of size `x`. -/
def withoutHeap (x : Int) : List Int → List Int
  | [] => []
  | y :: l => if x = y then l else y :: withoutHeap x l
