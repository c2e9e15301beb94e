-- The one kind of hint: an automaton whose states say what is known after reading some digits.

--@ Walk
/-- Entry `i` of a table of `w`-bit numbers that is packed into `t`. -/
def cell (w t i : Nat) : Nat := Nat.mod (Nat.shiftRight t (Nat.mul w i)) (Nat.pow 2 w)

/-- The same with `k` entries in a row. -/
def grid (w k t s : Nat) : Nat → Nat := cell w (cell (Nat.mul w k) t s)

def packed (w k t a : Nat) : Automaton := ⟨grid w k t, fun s => Nat.beq (cell 1 a s) 1⟩

/-- The kernel runs a bare recursor much faster than a definition by cases. -/
def allBelow (n : Nat) (f : Nat → Bool) : Bool := Nat.rec true (fun i r => Bool.rec false r (f i)) n

theorem allBelow_iff {n f} : allBelow n f = true ↔ ∀ i, i < n → f i = true := by
  induction n with
  | zero => exact ⟨nofun, fun _ => rfl⟩
  | succ n h =>
    have : allBelow (n + 1) f = (f n && allBelow n f) := by unfold allBelow; cases e : f n <;> simp [e]
    rw [this, Bool.and_eq_true, h, Nat.forall_lt_succ_right, and_comm]

/-- `f x`, with `x` worked out first, so that the kernel finds `f x` in its cache. -/
def given {α : Type} (x : Nat) (f : Nat → α) : α := Nat.rec (f 0) (fun p _ => f (Nat.succ p)) x

@[simp] theorem given_eq {α x} {f : Nat → α} : given x f = f x := by cases x <;> rfl

def either (a b : Bool) : Bool := Bool.rec b true a
def both (a b : Bool) : Bool := Bool.rec false b a
@[simp] theorem either_eq {a b} : either a b = (a || b) := by cases a <;> rfl
@[simp] theorem both_eq {a b} : both a b = (a && b) := by cases a <;> rfl

theorem System.letter_lt (N : System) (v : List Nat) : N.letter v < N.radix ^ v.length := by
  induction v with
  | nil => simp [Numeration.letter]
  | cons x v h =>
    have := N.last_lt x
    have := Nat.mul_le_mul_left N.radix h
    simp only [Numeration.letter, List.length_cons, Nat.pow_succ', Nat.succ_eq_add_one, Nat.mul_add] at *
    omega

theorem System.letter_mod (N : System) (x v) : N.letter (x :: v) % N.radix = N.last x := by
  simp [Numeration.letter, Nat.mod_eq_of_lt (N.last_lt x)]

theorem System.letter_div (N : System) (x v) : N.letter (x :: v) / N.radix = N.letter v := by
  have := N.last_lt x
  simp [Numeration.letter, Nat.add_mul_div_left _ _ (by omega : 0 < N.radix), Nat.div_eq_of_lt this]

theorem System.letters_apart (N : System) (h : N.lag ≠ 0) (v : List Nat) :
    N.letter (v.map N.rest) &&& N.letter v = 0 := by
  obtain ⟨r, a⟩ := N.apart h
  induction v with
  | nil => exact Nat.and_zero _
  | cons x v i =>
    have m := N.letter_mod
    have d := N.letter_div
    rw [r] at m d
    have high := @Nat.and_div_two (N.letter (N.rest x :: v.map N.rest)) (N.letter (x :: v))
    have low := @Nat.and_mod_two_eq_one (N.letter (N.rest x :: v.map N.rest)) (N.letter (x :: v))
    rw [d, d, i] at high
    rw [m, m] at low
    have := a x
    rw [List.map_cons]
    omega

/-- The states are those below `size`. A letter that cannot come next may lead anywhere else:
`ones s` is the letter that was read last, or 0 if that does not matter. -/
structure Walk where
  next : Nat → Nat → Nat
  size : Nat
  ones : Nat → Nat

def Walk.state (W : Walk) (N : System) (v : List Nat) : Nat := Automaton.state ⟨W.next, fun _ => true⟩ N v

/-- `f s l t` holds whenever the letter `l`, of `n` digits, leads from `s` to `t`. -/
def Walk.always (W : Walk) (N : System) (n : Nat) (f : Nat → Nat → Nat → Bool) : Bool :=
  allBelow W.size fun s => allBelow (Nat.pow N.radix n) fun l => given (W.next s l) fun t =>
    Bool.rec (both (f s l t) (either (Nat.beq (W.ones t) l) (Nat.beq (W.ones t) 0)))
      (both (Nat.ble 1 N.lag) (Nat.ble 1 (Nat.land (W.ones s) l))) (Nat.ble W.size t)

def Walk.passes (W : Walk) (N : System) (n : Nat) (f : Nat → Nat → Nat → Bool) (g : Nat → Bool) : Bool :=
  Nat.beq (W.next 0 0) 0 && Nat.ble 1 W.size && Nat.beq (W.ones 0) 0 && W.always N n f && allBelow W.size g

/-- A fact about the state and the numbers, which every checked transition keeps, always holds. -/
theorem Walk.invariant {W : Walk} {N n f g} (c : W.passes N n f g = true) (I : Nat → List Nat → Prop)
    (zero : ∀ v, v.all (· == 0) → I 0 v)
    (more : ∀ s t v, f s (N.letter v) t = true → I s (v.map N.rest) → I t v)
    (v : List Nat) (len : v.length = n) : I (W.state N v) v ∧ g (W.state N v) = true := by
  simp only [passes, always, Bool.and_eq_true, allBelow_iff, given_eq, Nat.beq_eq, Nat.ble_eq] at c
  obtain ⟨⟨⟨⟨first, some⟩, plain⟩, steps⟩, ends⟩ := c
  suffices W.state N v < W.size ∧ I (W.state N v) v ∧
      (W.ones (W.state N v) = N.letter v ∨ W.ones (W.state N v) = 0) from ⟨this.2.1, ends _ this.1⟩
  induction v using N.induction with
  | zero v z => rw [state, Automaton.state_zeros _ _ z]; exact ⟨some, zero v z, .inr plain⟩
  | more v h =>
    obtain ⟨below, holds, ones⟩ := h (by simpa using len)
    have step := steps _ below _ (len ▸ N.letter_lt v)
    have e : W.state N v = W.next (W.state N (v.map N.rest)) (N.letter v) := Automaton.state_eq _ N first v
    rw [← e] at step
    cases k : Nat.ble W.size (W.state N v) <;> rw [k] at step <;>
      simp only [both_eq, either_eq, Bool.and_eq_true, Bool.or_eq_true, Nat.beq_eq, Nat.ble_eq] at step
    · exact ⟨by simpa [← Bool.not_eq_true] using k, more _ _ v step.1 holds, step.2⟩
    · have := N.letters_apart (by omega) v
      rcases ones with o | o <;> simp_all

/-- The numbers at these places. -/
def pick (places v : List Nat) : List Nat := places.map (v.getD · 0)

def pickLetter (r : Nat) (places : List Nat) (l : Nat) : Nat :=
  places.foldr (fun i k => l / r ^ i % r + r * k) 0

theorem System.letter_pick (N : System) (p v) : pickLetter N.radix p (N.letter v) = N.letter (pick p v) := by
  have digit : ∀ i, N.letter v / N.radix ^ i % N.radix = N.last (v.getD i 0) := by
    induction v with
    | nil => simp [Numeration.letter, N.last_zero]
    | cons x v h =>
      intro i
      cases i
      · simp [N.letter_mod]
      · simp [Nat.pow_succ', ← Nat.div_div_eq_div_mul, N.letter_div, h]
  induction p <;> simp_all [pickLetter, pick, Numeration.letter]

theorem System.rest_pick (N : System) (p v) : (pick p v).map N.rest = pick p (v.map N.rest) := by
  simp only [pick, List.map_map, List.map_inj_left]
  intro i _
  cases e : v[i]? <;> simp [e, N.rest_zero]

theorem zeros_pick (p) {v : List Nat} (z : v.all (· == 0)) : (pick p v).all (· == 0) := by
  simp only [pick, List.all_map, List.all_eq_true] at *
  intro i _
  cases e : v[i]? <;> simp [e]
  simpa using z _ (List.mem_of_getElem? e)

/-- An automaton that reads some of the numbers. -/
structure Reader where
  automaton : Automaton
  places : List Nat

def Reader.state (R : Reader) (N : System) (v : List Nat) : Nat := R.automaton.state N (pick R.places v)
def Reader.accepts (R : Reader) (N : System) (v : List Nat) : Bool := R.automaton.accepting (R.state N v)

def Reader.next (R : Reader) (N : System) (s l : Nat) : Nat :=
  R.automaton.next s (pickLetter N.radix R.places l)

def Reader.waits (R : Reader) : Bool := Nat.beq (R.automaton.next 0 0) 0

theorem Reader.state_eq {R : Reader} (w : R.waits = true) (N : System) (v) :
    R.state N v = R.next N (R.state N (v.map N.rest)) (N.letter v) := by
  rw [state, Automaton.state_eq _ N (Nat.eq_of_beq_eq_true w), N.rest_pick, ← N.letter_pick]; rfl

theorem Reader.state_zeros (R : Reader) (N) {v : List Nat} (z : v.all (· == 0)) : R.state N v = 0 :=
  Automaton.state_zeros _ _ (zeros_pick _ z)

/-- The hint `h` gives the reader's state plus 1, or 0 where that is of no interest. -/
def Reader.Is (R : Reader) (N : System) (h : Nat) (v : List Nat) : Prop := h = 0 ∨ h = R.state N v + 1

def Reader.starts (R : Reader) (h : Nat → Nat) : Bool := R.waits && Nat.ble (h 0) 1

def Reader.follows (R : Reader) (N : System) (h : Nat → Nat) (s l t : Nat) : Bool :=
  Nat.rec true (fun b _ => Nat.rec false (fun a _ => Nat.beq (R.next N a l) b) (h s)) (h t)

theorem Reader.is_zero {R : Reader} {h} (c : R.starts h = true) (N) {v : List Nat} (z : v.all (· == 0)) :
    R.Is N (h 0) v := by
  simp only [starts, Bool.and_eq_true, Nat.ble_eq] at c
  rw [Is, R.state_zeros N z]
  omega

theorem Reader.is_more {R : Reader} {h} (c : R.starts h = true) {N : System} {s t v}
    (f : R.follows N h s (N.letter v) t = true) (i : R.Is N (h s) (v.map N.rest)) : R.Is N (h t) v := by
  simp only [starts, Bool.and_eq_true] at c
  rw [Is, R.state_eq c.1] at *
  unfold follows at f
  generalize h t = b at *
  generalize h s = a at *
  rcases b with _ | b
  · exact .inl rfl
  rcases a with _ | a
  · cases f
  have f : R.next N a (N.letter v) = b := Nat.eq_of_beq_eq_true f
  have := R.state_eq c.1 N (v.map N.rest)
  grind

/-- The hint names a state, in which the reader's answer is `b`. -/
def Reader.answers (R : Reader) (h : Nat) (b : Bool) : Bool :=
  Nat.rec false (fun a _ => R.automaton.accepting a == b) h

theorem Reader.Is.answer {R : Reader} {N h v b} (i : R.Is N h v) (a : R.answers h b = true) :
    R.accepts N v = b := by
  rcases i with rfl | rfl
  · cases a
  · exact eq_of_beq a
