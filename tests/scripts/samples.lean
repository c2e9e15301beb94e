-- Appended to a script, for the examples that samples.rs writes.

example (p q : Position) :
    Move p q ↔ ending p = none ∧ ∃ a, Legal p a ∧ q = after p a := Iff.rfl

/-- The actions that can be played, by their places in the list, with the positions that they leave. -/
def SampleMoves (p : Position) (place : Int) : List Action → List (Int × Position)
  | [] => []
  | a :: others =>
    (if (ending p).isNone ∧ Legal p a then [(place, after p a)] else [])
      ++ SampleMoves p (place + 1) others

def SampleResult (p : Position) : Result := (ending p).getD (stuck p)

