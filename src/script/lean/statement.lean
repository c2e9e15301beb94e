--@ options
set_option autoImplicit false
set_option linter.all false
set_option linter.unusedVariables false
set_option maxHeartbeats 0
set_option maxRecDepth 1000000
set_option synthInstance.maxHeartbeats 0
set_option synthInstance.maxSize 1000000
noncomputable section

--@ results
/-- How a game can end. The next player is the one who would move now. -/
inductive Result where
  | nextWins | previousWins | noWinner

abbrev noResult : Option Result := none
abbrev endsIn (r : Result) : Option Result := some r

--@ players
inductive Player where
  | first | second
  deriving DecidableEq

def otherPlayer : Player → Player
  | .first => .second
  | .second => .first

--@ play
/-- The player to move at `p` can leave `q`. -/
def Move (p q : Position) : Prop :=
  ending p = noResult ∧ ∃ a, Legal p a ∧ q = after p a

/-- The game is over at `p`, with the result `r`: by a rule, or for want of a move. -/
def Over (p : Position) (r : Result) : Prop :=
  ending p = endsIn r ∨ (ending p = noResult ∧ (∀ a, ¬ Legal p a) ∧ r = stuck p)

mutual
/-- The player to move can force a win. -/
inductive Win : Position → Prop where
  | byEnding {p} : Over p .nextWins → Win p
  | byMove {p q} : Move p q → Lose q → Win p

/-- The other player can force a win. -/
inductive Lose : Position → Prop where
  | byEnding {p} : Over p .previousWins → Lose p
  | byMoves {p} : (∃ q, Move p q) → (∀ q, Move p q → Win q) → Lose p
end
