-- What the theorems about heaps are stated with. The script lists `listedValues` first, and fills
-- in the words in capitals.

--@ periodic
/-- The nim value of a heap: as listed, and from THE_PREPERIOD on with period THE_PERIOD. -/
def nimValue (n : Nat) : Nat :=
  listedValues.getD (if n < THE_PREPERIOD then n else THE_PREPERIOD + (n - THE_PREPERIOD) % THE_PERIOD) 0

--@ bounded
/-- The nim value of a heap, as listed. Nothing is claimed of larger heaps. -/
def nimValue (n : Nat) : Nat := listedValues.getD n 0

--@ sum
/-- The sum in binary without carries. -/
def nimSum (l : List Nat) : Nat := l.foldr (· ^^^ ·) 0
