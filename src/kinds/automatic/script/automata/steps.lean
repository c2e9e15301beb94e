-- The three ways to make an automaton: from a linear condition, from two others, and by forgetting
-- a number. The kernel only holds each transition of a hint against its neighbours.

--@ Joins
/-- `C` accepts `n` numbers when `A` answers `a` and `B` answers `b`. -/
structure Joins (N : System) (n : Nat) (A : Reader) (a : Bool) (B : Reader) (b : Bool) (C : Reader) : Prop where
  right : ∀ v, v.length = n → (C.accepts N v = true ↔ A.accepts N v = a ∧ B.accepts N v = b)

/-- `f`, `g` and `h` give the states of the three automata at each state of the walk. -/
theorem Joins.by_walk {N n A a B b C} (W : Walk) (f g h : Nat → Nat)
    (c : (A.starts f && B.starts g && C.starts h && W.passes N n
      (fun s l t => both (A.follows N f s l t) (both (B.follows N g s l t) (C.follows N h s l t)))
      fun s => C.answers (h s) true && A.answers (f s) a && B.answers (g s) b ||
        C.answers (h s) false && (A.answers (f s) (!a) || B.answers (g s) (!b))) = true) :
    Joins N n A a B b C := by
  simp only [Bool.and_eq_true] at c
  obtain ⟨⟨⟨x, y⟩, z⟩, c⟩ := c
  refine ⟨fun v len => ?_⟩
  obtain ⟨⟨i, j, k⟩, e⟩ := W.invariant c (fun s v => A.Is N (f s) v ∧ B.Is N (g s) v ∧ C.Is N (h s) v)
    (fun v o => ⟨A.is_zero x N o, B.is_zero y N o, C.is_zero z N o⟩)
    (fun s t v e i => by
      simp only [both_eq, Bool.and_eq_true] at e
      exact ⟨A.is_more x e.1 i.1, B.is_more y e.2.1 i.2.1, C.is_more z e.2.2 i.2.2⟩) v len
  simp only [Bool.and_eq_true, Bool.or_eq_true] at e
  rcases e with ⟨⟨p, q⟩, r⟩ | ⟨p, q | q⟩
  · simp [k.answer p, i.answer q, j.answer r]
  · simp [k.answer p, i.answer q]
  · simp [k.answer p, j.answer q]

--@ Weighs
def dot : List Int → List Nat → Int
  | c :: cs, x :: v => c * x + dot cs v
  | _, _ => 0

def dotLetter (r : Nat) : List Int → Nat → Int
  | c :: cs, l => c * (l % r : Nat) + dotLetter r cs (l / r)
  | [], _ => 0

theorem System.dot_letter (N : System) (cs v) : dotLetter N.radix cs (N.letter v) = dot cs (v.map N.last) := by
  induction cs generalizing v with
  | nil => simp [dotLetter, dot]
  | cons c cs h =>
    cases v
    · simpa [dotLetter, dot, Numeration.letter] using h []
    · simp only [dotLetter, N.letter_mod, N.letter_div, h, List.map_cons, dot]

/-- What the numbers carry into the next place, beyond `factor` times themselves. -/
def System.carry (N : System) (cs : List Int) (v : List Nat) : Int :=
  N.lag * (dot cs (v.map N.rest) + dot cs (v.map N.last))

theorem System.dot_eq (N : System) (cs v) :
    dot cs v = N.factor * dot cs (v.map N.rest) + N.carry cs (v.map N.rest) + dot cs (v.map N.last) := by
  unfold carry
  induction cs generalizing v with
  | nil => simp [dot]
  | cons c cs h =>
    rcases v with _ | ⟨x, v⟩
    · simp [dot]
    · have e := congrArg (fun n : Nat => c * n) (N.value x)
      have := h v
      simp only [List.map_cons, dot, Int.natCast_add, Int.natCast_mul] at *
      grind

theorem dot_zeros (cs) {v : List Nat} (z : v.all (· == 0)) : dot cs v = 0 := by
  induction cs generalizing v <;> cases v <;> simp_all [dot]

/-- The sum and its carry are at least these if `low`, and at most these if `high`. -/
structure Bounds where
  low : Bool
  high : Bool
  sum : Int
  carry : Int

/-- Three packed tables, of which the last two are raised by `o`. -/
def bounds (kind sum carry : Nat → Nat) (o s : Nat) : Bounds :=
  ⟨Nat.ble (kind s) 1, Nat.ble 1 (kind s), Int.subNatNat (sum s) o, Int.subNatNat (carry s) o⟩

def Bounds.Hold (B : Bounds) (x y : Int) : Prop :=
  (B.low → B.sum ≤ x ∧ B.carry ≤ y) ∧ (B.high → x ≤ B.sum ∧ y ≤ B.carry)

instance (B : Bounds) (x y) : Decidable (B.Hold x y) := by unfold Bounds.Hold; infer_instance

def Fits (exact : Bool) (x c : Int) : Prop := bif exact then x = c else x ≤ c

/-- `C` accepts `n` numbers when their sum, with the coefficients `cs`, fits `c`. -/
structure Weighs (N : System) (n : Nat) (cs : List Int) (exact : Bool) (c : Int) (C : Reader) : Prop where
  right : ∀ v, v.length = n → (C.accepts N v = true ↔ Fits exact (dot cs v) c)

theorem Weighs.by_walk {N : System} {n cs exact c C} (W : Walk) (B : Nat → Bounds) (h : Nat → Nat)
    (k : (C.starts h && decide ((B 0).Hold 0 0) && W.passes N n
      (fun s l t => C.follows N h s l t && ((B s).low || !(B t).low) && ((B s).high || !(B t).high) &&
        decide ((B t).Hold (N.factor * (B s).sum + (B s).carry + dotLetter N.radix cs l)
          (N.lag * ((B s).sum + dotLetter N.radix cs l))))
      fun s => C.answers (h s) true && (B s).high && (B s).sum ≤ c && (!exact || (B s).low && c ≤ (B s).sum) ||
        C.answers (h s) false && ((B s).low && c < (B s).sum || exact && (B s).high && (B s).sum < c)) = true) :
    Weighs N n cs exact c C := by
  simp only [Bool.and_eq_true, decide_eq_true_eq] at k
  obtain ⟨⟨x, y⟩, k⟩ := k
  refine ⟨fun v len => ?_⟩
  obtain ⟨⟨i, j⟩, e⟩ := W.invariant k (fun s v => C.Is N (h s) v ∧ (B s).Hold (dot cs v) (N.carry cs v))
    (fun v z => ⟨C.is_zero x N z, by
      have l : (v.map N.last).all (· == 0) := by have := N.last_zero; grind
      simpa [System.carry, (N.zeros z).1, dot_zeros cs z, dot_zeros cs l] using y⟩)
    (fun s t v e ⟨i, j⟩ => by
      simp only [Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, N.dot_letter] at e
      refine ⟨C.is_more x e.1.1.1 i, ?_⟩
      have mono (k : Nat) (a b : Int) (l : a ≤ b) := Int.mul_le_mul_of_nonneg_left l (Int.natCast_nonneg k)
      have := mono N.factor (B s).sum (dot cs (v.map N.rest))
      have := mono N.factor (dot cs (v.map N.rest)) (B s).sum
      have := mono N.lag (B s).sum (dot cs (v.map N.rest))
      have := mono N.lag (dot cs (v.map N.rest)) (B s).sum
      rw [N.dot_eq cs v, System.carry.eq_def N cs v]
      simp only [Bounds.Hold, Int.mul_add] at *
      grind) v len
  have := @i.answer _ _ _ _ true
  have := @i.answer _ _ _ _ false
  simp only [Bounds.Hold, Fits] at *
  grind

--@ Forgets
/-- At most `k` numbers, each packed as `w` bits and raised by 1. -/
def unpack (w k : Nat) : Nat → List Nat :=
  Nat.rec (fun _ => []) (fun _ r x => Nat.rec [] (fun e _ => e :: given (Nat.shiftRight x w) r) (cell w x 0)) k

def sets (w k t s : Nat) : List Nat := unpack w k (cell (Nat.mul w k) t s)

/-- The union of sets of numbers, each of which is written as one number with a bit for each member. -/
def union (f : Nat → Nat) (l : List Nat) : Nat := List.rec 0 (fun e _ r => Nat.lor (f e) r) l

theorem mem_union {f l i} : (union f l).testBit i ↔ ∃ e ∈ l, (f e).testBit i := by
  induction l with
  | nil => simp [union]
  | cons e l h => rw [show union f (e :: l) = f e ||| union f l from rfl]; simp [h]

/-- A guess is a state of the reader, with whether the forgotten number's last digit bars a 1. -/
def guess (N : System) (q d : Nat) : Nat := 2 * q + min (N.lag * d) 1

/-- The guesses that follow `e`, when the other numbers spell `l`. -/
def Reader.guesses (R : Reader) (N : System) (l e : Nat) : Nat :=
  union (fun d => bif Nat.beq (e % 2) 0 || Nat.beq d 0
    then Nat.pow 2 (guess N (R.next N (e / 2) (d + N.radix * l)) d) else 0) (List.range N.radix)

/-- Each guess is the first, or follows a later one in the list when the other numbers are 0. -/
def Reader.grounded (R : Reader) (N : System) : List Nat → Bool
  | [] => true
  | e :: l => (e == 0 || (union (R.guesses N 0) l).testBit e) && R.grounded N l

def Reader.guessFor (R : Reader) (N : System) (y : Nat) (v : List Nat) : Nat :=
  guess N (R.state N (y :: v)) (N.last y)

theorem Reader.mem_guesses {R : Reader} (w : R.waits = true) {N : System} {v m e} :
    (R.guesses N (N.letter v) (R.guessFor N m (v.map N.rest))).testBit e ↔
      ∃ y, N.rest y = m ∧ R.guessFor N y v = e := by
  have half (q d) : guess N q d / 2 = q := by unfold guess; omega
  have even (q d) : guess N q d % 2 = 0 ↔ N.lag = 0 ∨ d = 0 := by
    rw [← Nat.mul_eq_zero]; unfold guess; omega
  simp only [guesses, mem_union, List.mem_range, guessFor, half, cond_eq_ite, Bool.or_eq_true, Nat.beq_eq,
    even, Nat.pow_eq]
  constructor
  · intro ⟨d, l, h⟩
    split at h
    · obtain ⟨y, rfl, rfl⟩ := N.append m d l (by omega)
      exact ⟨y, rfl, by rw [R.state_eq w]; simpa [Nat.testBit_two_pow, Numeration.letter] using h⟩
    · simp at h
  · rintro ⟨y, rfl, rfl⟩
    refine ⟨N.last y, N.last_lt y, ?_⟩
    rw [ite_then (by have := fun h => (N.apart h).2 y; omega), R.state_eq w N (y :: v)]
    simp [Numeration.letter]

/-- `C` accepts `n` numbers when `A` answers `a` to them, with some other number in front. -/
structure Forgets (N : System) (n : Nat) (A : Reader) (a : Bool) (C : Reader) : Prop where
  right : ∀ v, v.length = n → (C.accepts N v = true ↔ ∃ y, A.accepts N (y :: v) = a)

/-- `S` gives the guesses that some value of the forgotten number makes right. -/
theorem Forgets.by_walk {N : System} {n A a C} (W : Walk) (S : Nat → List Nat) (h : Nat → Nat)
    (c : (A.waits && C.starts h && A.grounded N (S 0) && (S 0).contains 0 &&
      Nat.beq (union (A.guesses N 0) (S 0)) (union (Nat.pow 2) (S 0)) && W.passes N n
      (fun s l t => both (C.follows N h s l t) (Nat.beq (union (A.guesses N l) (S s)) (union (Nat.pow 2) (S t))))
      fun s => C.answers (h s) ((S s).any fun e => A.automaton.accepting (e / 2) == a)) = true) :
    Forgets N n A a C := by
  simp only [Bool.and_eq_true, Nat.beq_eq, List.contains_iff_mem] at c
  obtain ⟨⟨⟨⟨⟨w, x⟩, ground⟩, first⟩, closed⟩, c⟩ := c
  have step {l K L} (e : union (A.guesses N l) K = union (Nat.pow 2) L) (g) :
      g ∈ L ↔ ∃ f ∈ K, (A.guesses N l f).testBit g := by
    rw [← mem_union, e, mem_union]; simp [Nat.testBit_two_pow]
  have zero (v : List Nat) (z : v.all (· == 0)) (e) : e ∈ S 0 ↔ ∃ y, A.guessFor N y v = e := by
    have least : A.guessFor N 0 v = 0 := by
      simp [Reader.guessFor, guess, N.last_zero, A.state_zeros N (v := 0 :: v) (by simpa using z)]
    have next := @A.mem_guesses w N v
    rw [(N.zeros z).1, (N.zeros z).2] at next
    constructor
    · generalize S 0 = L at ground
      induction L generalizing e with
      | nil => simp
      | cons g L i =>
        simp only [Reader.grounded, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, mem_union] at ground
        grind
    · rintro ⟨y, rfl⟩
      induction y using Nat.strongRecOn with | _ y i
      by_cases o : y = 0
      · rwa [o, least]
      · exact (step closed _).2 ⟨_, i _ (N.rest_lt y o), next.2 ⟨y, rfl, rfl⟩⟩
  refine ⟨fun v len => ?_⟩
  obtain ⟨⟨i, j⟩, e⟩ := W.invariant c (fun s v => C.Is N (h s) v ∧ ∀ e, e ∈ S s ↔ ∃ y, A.guessFor N y v = e)
    (fun v z => ⟨C.is_zero x N z, zero v z⟩)
    (fun s t v e ⟨i, j⟩ => by
      simp only [both_eq, Bool.and_eq_true, Nat.beq_eq] at e
      refine ⟨C.is_more x e.1 i, fun g => (step e.2 g).trans ⟨?_, ?_⟩⟩
      · intro ⟨f, m, b⟩
        obtain ⟨m, rfl⟩ := (j f).1 m
        exact ((A.mem_guesses w).1 b).imp fun _ h => h.2
      · exact fun ⟨y, e⟩ => ⟨_, (j _).2 ⟨N.rest y, rfl⟩, (A.mem_guesses w).2 ⟨y, rfl, e⟩⟩) v len
  have half (y) : A.guessFor N y v / 2 = A.state N (y :: v) := by unfold Reader.guessFor guess; omega
  rw [i.answer e]
  simp only [List.any_eq_true, j, Reader.accepts, beq_iff_eq]
  grind
