-- The rules for one pile repeat. The script defines `pileOf` and `withPile` first, and has `shapes.lean`.

--@ steady
/-- Only the pile changes, and it grows by `theModulus` at each step. -/
structure Grows (u : Nat → Position) where
  pile : Lin fun t => pileOf (u t)
  rest : Fix fun t => withPile (u t) 0

macro "by_shape" : tactic => `(tactic| (
  try dsimp only [THE_ALLOWED, Asked, Legal, after, ending, stuck, start, candidates, pileOf, withPile]
  follow_shape))

instance (p : Position) (a : Action) : Decidable (Legal p a) := by
  cases a <;> dsimp only [Legal] <;> infer_instance

section
variable (p : Position) (n : Nat) (a : Action)

abbrev grownTo (t : Nat) : Position := withPile p ((n + theModulus * t : Nat) : Int)

def endingFix : Fix fun t => ending (grownTo p n t) := by unfold grownTo; by_shape
def stuckFix : Fix fun t => stuck (grownTo p n t) := by unfold grownTo; by_shape
def candidatesFix : Fix fun t => candidates (grownTo p n t) := by unfold grownTo; by_shape
def legalFix : Fix fun t => Legal (grownTo p n t) a := by unfold grownTo; cases a <;> by_shape
def afterGrows : Grows fun t => after (grownTo p n t) a := by
  unfold grownTo; cases a <;> constructor <;> by_shape
def askedFix : Fix fun t => Asked (n + theModulus * t) := by by_shape
def startGrows : Grows fun t => start (n + theModulus * t) := by constructor <;> by_shape
end

def Grows.isOk {u} (g : Grows u) : Bool := g.pile.isOk && g.rest.isOk && g.pile.slope = theModulus

theorem Grows.proof {u} (g : Grows u) (h : g.isOk = true) {q} {m : Nat} (e : u 0 = withPile q m)
    (t : Nat) : u t = grownTo q m t := by
  simp only [Grows.isOk, Bool.and_eq_true, decide_eq_true_eq] at h
  have l : pileOf (u t) = pileOf (u 0) + _ := g.pile.proof h.1.1 t
  have r : withPile (u t) 0 = withPile (u 0) 0 := g.rest.proof h.1.2 t
  show withPile (withPile (u t) 0) (pileOf (u t)) = _
  rw [l, r, e, h.2]
  rfl

/-- At the size `n + theModulus * t`, the rules say what they say at `n`. -/
structure Alike (p : Position) (n t : Nat) : Prop where
  sameEnding : ending (grownTo p n t) = ending (withPile p n)
  sameStuck : stuck (grownTo p n t) = stuck (withPile p n)
  sameLegal : ending (withPile p n) = none → ∀ a, Legal (grownTo p n t) a ↔ Legal (withPile p n) a
  sameAfter : ending (withPile p n) = none → ∀ a, Legal (withPile p n) a →
    ∀ q (m : Nat), after (withPile p n) a = withPile q m → after (grownTo p n t) a = grownTo q m t

theorem Alike.zero {p n} : Alike p n 0 := ⟨rfl, rfl, fun _ _ => .rfl, fun _ _ _ _ _ e => e⟩

def isSteady (p : Position) (n : Nat) : Bool :=
  (endingFix p n).isOk && (stuckFix p n).isOk && ((ending (withPile p n)).isSome ||
    (candidatesFix p n).isOk && (candidates (withPile p n)).all fun a =>
      (legalFix p n a).isOk && (!decide (Legal (withPile p n) a) || (afterGrows p n a).isOk))

theorem Alike.of_steady {p n} (h : isSteady p n = true) (t : Nat) : Alike p n t := by
  simp only [isSteady, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true] at h
  have k (e : ending (withPile p n) = none) := h.2.resolve_left (by simp [e])
  refine ⟨(endingFix p n).proof h.1.1 t, (stuckFix p n).proof h.1.2 t, fun e a => ?_, ?_⟩
  · have c : _ = candidates (withPile p n) := (candidatesFix p n).proof (k e).1 t
    have l m : _ = Legal (withPile p n) a := (legalFix p n a).proof ((k e).2 a m).1 t
    exact ⟨fun h => (l (c ▸ legal_candidate h)).mp h, fun h => (l (legal_candidate h)).mpr h⟩
  · intro e a l q m i
    exact (afterGrows p n a).proof
      (((k e).2 a (legal_candidate l)).2.resolve_left (by simp [l])) i t
