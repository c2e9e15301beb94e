-- The rules repeat: a proof that is built from the shape of their text, with side conditions that
-- the kernel evaluates. The script defines `theModulus` first.

--@ shapes
/-! The rules are read at the sizes `n + theModulus * t`, as functions of `t`. -/

/-- If `isOk` evaluates to true, `f` is constant. -/
structure Fix {α : Type} (f : Nat → α) where
  isOk : Bool
  proof : isOk = true → ∀ t, f t = f 0

/-- If `isOk` evaluates to true, `f` is linear. -/
structure Lin (f : Nat → Int) where
  isOk : Bool
  slope : Int
  proof : isOk = true → ∀ t : Nat, f t = f 0 + slope * t

section
variable {α β : Type} {f g : Nat → Int} {A B : Nat → Prop}

def Fix.const {c : α} : Fix fun _ => c := ⟨true, fun _ _ => rfl⟩

def Fix.app {u : Nat → α → β} {x : Nat → α} (a : Fix u) (b : Fix x) : Fix fun t => u t (x t) :=
  ⟨a.isOk && b.isOk, fun h t => by
    rw [Bool.and_eq_true] at h; simp only [a.proof h.1 t, b.proof h.2 t]⟩

def Fix.congr {x y : Nat → α} (a : Fix x) (e : ∀ t, x t = y t) : Fix y :=
  ⟨a.isOk, fun h t => by rw [← e, ← e, a.proof h]⟩

def Fix.not (a : Fix A) : Fix fun t => ¬ A t := .app (u := fun _ => Not) .const a

/-- As in the rules, what follows a false condition is not looked at. -/
def Fix.and [Decidable (A 0)] (a : Fix A) (b : Fix B) : Fix fun t => A t ∧ B t :=
  ⟨a.isOk && (!decide (A 0) || b.isOk), fun h t => by
    have := fun k => a.proof k t; have := fun k => b.proof k t; grind⟩

def Fix.or [Decidable (A 0)] (a : Fix A) (b : Fix B) : Fix fun t => A t ∨ B t :=
  ⟨a.isOk && (decide (A 0) || b.isOk), fun h t => by
    have := fun k => a.proof k t; have := fun k => b.proof k t; grind⟩

def Fix.ite {d : ∀ t, Decidable (A t)} {x y : Nat → α} (c : Fix A) (a : Fix x) (b : Fix y) :
    Fix fun t => @ite _ (A t) (d t) (x t) (y t) :=
  ⟨c.isOk && if A 0 then a.isOk else b.isOk, fun h t => by
    have := fun k => a.proof k t; have := fun k => b.proof k t; have := fun k => c.proof k t; grind⟩

def Fix.forEach {l : Nat → List Int} {u : Nat → Int → List α} (a : Fix l)
    (b : ∀ x, Fix fun t => u t x) : Fix fun t => forEach (l t) (u t) :=
  ⟨a.isOk && (l 0).all fun x => (b x).isOk, fun h t => by
    rw [Bool.and_eq_true, List.all_eq_true] at h
    simp only [_root_.forEach, List.flatMap_def, a.proof h.1 t]
    exact congrArg _ (List.map_congr_left fun x m => (b x).proof (h.2 x m) t)⟩

def Lin.fix (a : Lin f) : Fix f :=
  ⟨a.isOk && a.slope = 0, fun h t => by have := fun k => a.proof k t; grind⟩

def Fix.lin (a : Fix f) : Lin f := ⟨a.isOk, 0, fun h t => by simp [a.proof h t]⟩

def Lin.const {c : Int} : Lin fun _ => c := ⟨true, 0, by simp⟩

def Lin.pile {n m : Nat} : Lin fun t => ((n + m * t : Nat) : Int) := ⟨true, m, by simp⟩

def Lin.neg (a : Lin f) : Lin fun t => -f t :=
  ⟨a.isOk, -a.slope, fun h t => by have := a.proof h t; grind⟩

def Lin.add (a : Lin f) (b : Lin g) : Lin fun t => f t + g t :=
  ⟨a.isOk && b.isOk, a.slope + b.slope, fun h t => by
    have := fun k => a.proof k t; have := fun k => b.proof k t; grind⟩

def Lin.sub (a : Lin f) (b : Lin g) : Lin fun t => f t - g t :=
  ⟨a.isOk && b.isOk, a.slope - b.slope, fun h t => by
    have := fun k => a.proof k t; have := fun k => b.proof k t; grind⟩

def Lin.mul (a : Lin f) (b : Lin g) : Lin fun t => f t * g t :=
  ⟨a.isOk && b.isOk && (a.slope = 0 || b.slope = 0), a.slope * g 0 + f 0 * b.slope, fun h t => by
    simp only [Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at h
    simp only [a.proof h.1.1 t, b.proof h.1.2 t]
    rcases h.2 with e | e <;> rw [e] <;> grind⟩

def Lin.mod (a : Lin f) (b : Lin g) : Lin fun t => f t % g t :=
  Fix.lin ⟨a.isOk && b.fix.isOk && a.slope % g 0 = 0, fun h t => by
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨c, e⟩ := Int.dvd_of_emod_eq_zero h.2
    rw [a.proof h.1.1 t, b.fix.proof h.1.2 t, e, Int.mul_assoc, Int.add_mul_emod_self_left]⟩

def Lin.div (a : Lin f) (b : Lin g) : Lin fun t => f t / g t :=
  ⟨a.isOk && b.fix.isOk && a.slope % g 0 = 0, a.slope / g 0, fun h t => by
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    have d := Int.dvd_of_emod_eq_zero h.2
    rw [a.proof h.1.1 t, b.fix.proof h.1.2 t,
      Int.add_ediv_of_dvd_right (Int.dvd_trans d (Int.dvd_mul_right _ _)), Int.mul_ediv_assoc' _ d]⟩

def Lin.ite {d : ∀ t, Decidable (A t)} (c : Fix A) (a : Lin f) (b : Lin g) :
    Lin fun t => @ite _ (A t) (d t) (f t) (g t) :=
  ⟨c.isOk && if A 0 then a.isOk else b.isOk, if A 0 then a.slope else b.slope, fun h t => by
    have := fun k => a.proof k t; have := fun k => b.proof k t; have := fun k => c.proof k t; grind⟩

/-- A comparison stays as it is if the side that leads grows at least as fast. -/
def Fix.le (a : Lin f) (b : Lin g) : Fix fun t => f t ≤ g t :=
  ⟨a.isOk && b.isOk && if f 0 ≤ g 0 then a.slope ≤ b.slope else b.slope ≤ a.slope, fun h t => by
    have := fun k => a.proof k t; have := fun k => b.proof k t
    have := fun k => @Int.mul_le_mul_of_nonneg_right a.slope b.slope t k (by omega)
    have := fun k => @Int.mul_le_mul_of_nonneg_right b.slope a.slope t k (by omega)
    grind⟩

def Fix.lt (a : Lin f) (b : Lin g) : Fix fun t => f t < g t := (Fix.le b a).not.congr (by simp)

def Fix.eq (a : Lin f) (b : Lin g) : Fix fun t => f t = g t :=
  ((Fix.le a b).and (Fix.le b a)).congr fun t => propext (by omega)

def Fix.ne (a : Lin f) (b : Lin g) : Fix fun t => f t ≠ g t := (Fix.eq a b).not

/-- An empty range holds nothing, whichever of its ends the value has passed. -/
def Fix.between {x : Nat → Int} (a : Lin f) (v : Lin x) (b : Lin g) :
    Fix fun t => f t ≤ x t ∧ x t ≤ g t :=
  let c := (Fix.le a v).and (Fix.le v b)
  ⟨c.isOk || (Fix.le a b).isOk && g 0 < f 0, fun h t => by
    simp only [Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
    refine h.elim (c.proof · t) fun h => propext ?_
    have : f t ≤ g t ↔ f 0 ≤ g 0 := iff_of_eq ((Fix.le a b).proof h.1 t)
    omega⟩

def Fix.mem {l : Nat → List Int} (a : Lin f) (b : Fix l) : Fix fun t => f t ∈ l t :=
  ⟨b.isOk && (l 0).all fun x => (Fix.eq a (.const (c := x))).isOk, fun h t => by
    rw [Bool.and_eq_true, List.all_eq_true] at h
    have e x m : (f t = x) = (f 0 = x) := (Fix.eq a (.const (c := x))).proof (h.2 x m) t
    rw [b.proof h.1 t]
    exact propext ⟨fun m => (e _ m).mp rfl ▸ m, fun m => (e _ m).mpr rfl ▸ m⟩⟩

def Lin.min (a : Lin f) (b : Lin g) : Lin fun t => min (f t) (g t) :=
  Lin.ite (d := fun t => Int.decLe (f t) (g t)) (.le a b) a b

def Lin.max (a : Lin f) (b : Lin g) : Lin fun t => max (f t) (g t) :=
  Lin.ite (d := fun t => Int.decLe (f t) (g t)) (.le a b) b a

def Lin.abs (a : Lin f) : Lin fun t => absOf (f t) := a.max a.neg
end

macro "follow_shape" : tactic => `(tactic| (
  repeat' first
    | with_reducible first
      | exact Lin.const | exact Fix.const | exact Lin.pile
      | apply Lin.add | apply Lin.sub | apply Lin.mul | apply Lin.mod | apply Lin.neg
      | apply Lin.div | apply Lin.min | apply Lin.max | apply Lin.abs | apply Lin.ite
      | (apply Fix.lin; apply Fix.app)
      | apply Lin.fix
      | apply Fix.between
      | apply Fix.and | apply Fix.or | apply Fix.not | apply Fix.le | apply Fix.lt | apply Fix.eq
      | apply Fix.ne | apply Fix.mem | apply Fix.ite | apply Fix.forEach
      | intro _
      | apply Fix.app))
