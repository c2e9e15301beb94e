-- A proof by marks, which the kernel verifies against the rules.
-- The script defines its table between `types` and `check`, and fills in the words in capitals.

--@ types
/-- The sizes from which the player in `seat` reaches `aim`, as the binary digits of `sizes`. -/
structure Mark where
  aim : Goal
  seat : Seat
  rank : Nat
  sizes : Nat

/-- All of a position but the size of its pile, with its marks. -/
structure State where
  position : Position
  marks : List Mark

--@ check
/-! A row is one size below `rulesRepeatFrom`, or from there on all the sizes with one residue.
The rules are evaluated once for each row and state, and the marks are compared for all the sizes of
the row at once. -/

def stateAt (i : Nat) : State := stateTable.find i

/-- The marks at `q` for every size, provided that its pile is `m`. -/
def marksAt (q : Position) (m : Nat) : List Mark :=
  let i := indexTable.find (codeOf q)
  if i < stateCount ∧ q = withPile (stateAt i).position m then (stateAt i).marks else []

theorem mem_marksAt {q m k} (h : k ∈ marksAt q m) :
    ∃ i, i < stateCount ∧ q = withPile (stateAt i).position m ∧ k ∈ (stateAt i).marks := by
  simp only [marksAt] at h
  split at h
  next c => exact ⟨_, c.1, c.2, h⟩
  next => cases h

/-- `2 ^ k` binary ones, `theModulus` places apart. -/
def combOf : Nat → Nat
  | 0 => 1
  | k + 1 => combOf k ||| combOf k <<< (theModulus * 2 ^ k)

theorem combOf_has (k t : Nat) (h : t < 2 ^ k) : (combOf k).testBit (theModulus * t) = true := by
  induction k generalizing t with
  | zero => obtain rfl : t = 0 := by omega
            rfl
  | succ k i =>
    rw [combOf, Nat.testBit_or, Nat.testBit_shiftLeft, ← Nat.mul_sub]
    by_cases l : t < 2 ^ k
    · simp [i t l]
    · simp [i (t - 2 ^ k) (by omega), Nat.mul_le_mul_left theModulus (Nat.le_of_not_lt l)]

def rowComb : Nat := combOf ((windowEnd / theModulus).log2 + 1)

def rowSizes (r : Nat) : Nat := (if r < rulesRepeatFrom then 1 else rowComb) <<< r

/-- The sizes of `b` that are not in `c`. -/
def sizesWithout (b c : Nat) : Nat := Nat.xor b (Nat.land b c)

theorem sizesWithout_has {b c n} : (sizesWithout b c).testBit n = (b.testBit n && !c.testBit n) := by
  show (b ^^^ (b &&& c)).testBit n = _
  rw [Nat.testBit_xor, Nat.testBit_and]; cases b.testBit n <;> cases c.testBit n <;> rfl

/-- Whether each size of `b` is in one of the sets that `f` gives. -/
def coveredBy {α : Type} (f : α → Nat) (l : List α) : Nat → Bool :=
  l.rec (fun b => Nat.beq b 0) fun x _ r b => Nat.beq b 0 || r (sizesWithout b (f x))

theorem coveredBy_has {α : Type} {f : α → Nat} {l b n} (h : coveredBy f l b = true)
    (k : b.testBit n = true) : ∃ x ∈ l, (f x).testBit n = true := by
  induction l generalizing b with
  | nil => simp [Nat.eq_of_beq_eq_true h] at k
  | cons x l i =>
    rcases Bool.or_eq_true_iff.mp h with h | h
    · simp [Nat.eq_of_beq_eq_true h] at k
    · by_cases e : (f x).testBit n = true
      · exact ⟨x, by simp, e⟩
      · exact (i h (by simp [sizesWithout_has, k, e])).imp fun _ h => ⟨by simp [h.1], h.2⟩

/-- Whether the mark `j`, after a move that takes `d`, bears out the mark `k`. -/
def Mark.follows (k j : Mark) (d : Nat) : Bool :=
  j.seat ≠ k.seat ∧ j.aim = k.aim ∧ (k.aim = .toWin → 0 < d ∨ j.rank < k.rank)

def unionOf {α : Type} (f : α → Nat) (l : List α) : Nat := l.rec 0 fun x _ r => Nat.lor (f x) r

theorem unionOf_has {α : Type} {f : α → Nat} {l n} (h : (unionOf f l).testBit n = true) :
    ∃ x ∈ l, (f x).testBit n = true := by
  induction l with
  | nil => simp [unionOf] at h
  | cons x l i =>
    rcases Bool.or_eq_true_iff.mp ((Nat.testBit_or ..).symm.trans h) with h | h
    · exact ⟨x, by simp, h⟩
    · exact (i h).imp fun _ h => ⟨by simp [h.1], h.2⟩

/-- The sizes at which the move from row `r` to `q` bears out the mark `k`. -/
def goodSizes (k : Mark) (r : Nat) (q : Position) : Nat :=
  let m := (pileOf q).toNat
  bif Nat.ble m r && (Nat.blt r rulesRepeatFrom || Nat.ble r (m + longestStep)) then
    unionOf (fun j => bif k.follows j (r - m) then j.sizes else 0) (marksAt q m) <<< (r - m)
  else 0

def markIsRight (k : Mark) (r : Nat) (p : Position) (b : Nat) : Bool :=
  let l := (candidates p).filter fun a => Legal p a
  if (ending p).isSome then Suits k.aim k.seat (ending p)
  else if l.isEmpty then Suits k.aim k.seat (some (stuck p))
  else match k.seat with
    | .toMove => coveredBy (fun a => goodSizes k r (after p a)) l b
    | .justMoved => l.all fun a => Nat.beq (sizesWithout b (goodSizes k r (after p a))) 0

def rowCount : Nat := rulesRepeatFrom + theModulus

def rowIsRight (s : State) (r : Nat) : Bool :=
  s.marks.all fun k => Nat.beq (k.sizes &&& rowSizes r) 0 ||
    (Nat.blt r rulesRepeatFrom || isSteady s.position r) &&
      markIsRight k r (withPile s.position r) (k.sizes &&& rowSizes r)

/-- Just before the window ends, the marks are as they are just before it starts. -/
def marksRepeat (s : State) : Bool := s.marks.all fun k =>
  k.sizes >>> (windowStart - longestStep) % 2 ^ longestStep =
    k.sizes >>> (windowEnd - longestStep) % 2 ^ longestStep

def startIsSteady (r : Nat) : Bool :=
  (askedFix r).isOk && (!decide (Asked r) || (startGrows r).isOk)

--@ facts
theorem rows_checked : ∀ i, i < rowCount * stateCount →
    rowIsRight (stateAt (i / rowCount)) (i % rowCount) = true := THE_ROWS

theorem states_repeat : ∀ i, i < stateCount → marksRepeat (stateAt i) = true := THE_STATES

theorem starts_checked : ∀ i, i < theModulus → startIsSteady (rulesRepeatFrom + i) = true :=
  THE_STARTS

--@ conclusion
theorem constants_fit : rulesRepeatFrom + longestStep ≤ windowStart ∧ 0 < theModulus ∧
    theModulus ∣ thePeriod := by decide +kernel

/-- Every size lies in a row, as does the size that stands for it. -/
theorem row_of (n : Nat) : ∃ r t u, r < rowCount ∧ n = r + theModulus * t ∧
    foldSize n = r + theModulus * u ∧ (r < rulesRepeatFrom → t = 0 ∧ u = 0) := by
  obtain ⟨_, z, c, d⟩ := constants_fit
  obtain ⟨t, e, s⟩ : ∃ t, n = foldSize n + thePeriod * t ∧ (foldSize n < windowStart → t = 0) :=
    (foldSize_spec n).elim (fun e => ⟨0, e.symm, fun _ => rfl⟩) fun ⟨_, t, e⟩ => ⟨t, e, by omega⟩
  generalize foldSize n = m at *
  unfold rowCount
  by_cases l : m < rulesRepeatFrom
  · exact ⟨m, 0, 0, by omega, by rw [e, s (by omega)]; rfl, rfl, by simp⟩
  have := Nat.mod_add_div (m - rulesRepeatFrom) theModulus
  have := Nat.mod_lt (m - rulesRepeatFrom) z
  refine ⟨rulesRepeatFrom + (m - rulesRepeatFrom) % theModulus,
    (m - rulesRepeatFrom) / theModulus + c * t, (m - rulesRepeatFrom) / theModulus,
    by omega, ?_, by omega, by omega⟩
  rw [Nat.mul_add, ← Nat.mul_assoc, ← d]; omega

theorem foldSize_add (n : Nat) (h : windowStart ≤ n) : foldSize (n + thePeriod) = foldSize n := by
  unfold foldSize
  rw [ite_else (by omega), ite_else (by omega), Nat.sub_add_comm h, Nat.add_mod_right]

theorem foldSize_small (n : Nat) (h : n < windowEnd) : foldSize n = n := by
  unfold foldSize windowEnd at *
  split
  · rfl
  · rw [Nat.mod_eq_of_lt (by omega)]; omega

/-- A move may be made before or after folding the size. -/
theorem mark_fold {i k} (l : i < stateCount) (h : k ∈ (stateAt i).marks) (n d : Nat)
    (s : d ≤ longestStep ∨ foldSize n = n) :
    k.sizes.testBit (foldSize (n - d)) = k.sizes.testBit (foldSize n - d) := by
  have w := foldSize_lt n
  by_cases e : foldSize n = n
  · rw [e, foldSize_small _ (by omega)]
  obtain ⟨_, t, e⟩ := (foldSize_spec n).resolve_left e
  have := constants_fit.1
  have : windowEnd = windowStart + thePeriod := rfl
  have o m (_ : windowStart - longestStep ≤ m) :
      k.sizes.testBit (foldSize (m + thePeriod)) = k.sizes.testBit (foldSize m) := by
    by_cases c : windowStart ≤ m
    · rw [foldSize_add m c]
    have r := congrArg (·.testBit (m - (windowStart - longestStep)))
      (of_decide_eq_true (List.all_eq_true.mp (states_repeat i l) k h))
    simp only [Nat.testBit_mod_two_pow, Nat.testBit_shiftRight, Bool.true_and,
      decide_eq_true (show m - (windowStart - longestStep) < longestStep by omega)] at r
    rw [foldSize_small _ (by omega), foldSize_small _ (by omega)]
    refine Eq.trans ?_ (r.symm.trans ?_) <;> congr 1 <;> omega
  have a t : k.sizes.testBit (foldSize (foldSize n - d + thePeriod * t)) =
      k.sizes.testBit (foldSize n - d) := by
    induction t with
    | zero => rw [Nat.mul_zero, Nat.add_zero, foldSize_small _ (by omega)]
    | succ t i => rw [Nat.mul_succ, ← Nat.add_assoc, o _ (by omega), i]
  rw [← a t]; congr 2; omega

def Marked (g : Goal) (s : Seat) (n j : Nat) (p : Position) : Prop :=
  ∃ i k, i < stateCount ∧ k ∈ (stateAt i).marks ∧ p = withPile (stateAt i).position n ∧
    k.aim = g ∧ k.seat = s ∧ k.rank = j ∧ k.sizes.testBit (foldSize n) = true

theorem goodSizes_right {k r t q p} (z : r < rulesRepeatFrom → t = 0)
    (h : (goodSizes k r q).testBit (foldSize (r + theModulus * t)) = true)
    (e : ∀ o (m : Nat), q = withPile o m → p = grownTo o m t) :
    ∃ s, s ≠ k.seat ∧ ∃ m j, Marked k.aim s m j p ∧
      (k.aim = .toWin → Falls (r + theModulus * t) k.rank m j) := by
  simp only [goodSizes, Bool.cond_eq_ite] at h
  generalize (pileOf q).toNat = m at h
  split at h
  case isFalse => simp at h
  next c =>
  simp only [Bool.and_eq_true, Bool.or_eq_true, Nat.ble_eq, Nat.blt_eq, Nat.testBit_shiftLeft] at c h
  obtain ⟨j, v, h⟩ := unionOf_has h.2
  split at h
  case isFalse => simp at h
  next f =>
  obtain ⟨s, a, f⟩ := of_decide_eq_true f
  obtain ⟨i, l, o, v⟩ := mem_marksAt v
  refine ⟨_, s, m + theModulus * t, j.rank, ⟨i, j, l, v, e _ _ o, a, rfl, rfl, ?_⟩,
    fun w => by have := f w; unfold Falls; omega⟩
  rw [← h, ← mark_fold l v]
  · congr 2; omega
  · refine c.2.symm.imp (by omega) fun c => foldSize_small _ ?_
    have := constants_fit.1
    rw [z c]; unfold windowEnd; omega

theorem Marked.step {g s n j p} (h : Marked g s n j p) : EndsWell g s p ∨
    let Next q := ∃ o, o ≠ s ∧ ∃ m i, Marked g o m i q ∧ (g = .toWin → Falls n j m i)
    ∃ q, Move p q ∧ Next q ∧ (s = .justMoved → ∀ q, Move p q → Next q) := by
  obtain ⟨i, k, l, v, rfl, rfl, rfl, rfl, h⟩ := h
  obtain ⟨r, t, u, w, rfl, e, z⟩ := row_of n
  have b : (k.sizes &&& rowSizes r).testBit (foldSize (r + theModulus * t)) = true := by
    rw [Nat.testBit_and, h, e, rowSizes, Nat.testBit_shiftLeft, Nat.add_sub_cancel_left]
    simp only [Bool.true_and, ge_iff_le, Nat.le_add_right, decide_true]
    split
    next c => rw [(z c).2]; rfl
    refine combOf_has _ _ (Nat.lt_of_le_of_lt ?_ Nat.lt_log2_self)
    have := foldSize_lt (r + theModulus * t)
    rw [Nat.le_div_iff_mul_le constants_fit.2.1, Nat.mul_comm]; omega
  have c := rows_checked (r + rowCount * i)
    (Nat.lt_of_lt_of_le (by rw [Nat.mul_succ]; omega) (Nat.mul_le_mul_left rowCount l))
  rw [Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt w, Nat.add_mul_div_left _ _ (by omega),
    Nat.div_eq_of_lt w, Nat.zero_add] at c
  replace c := (Bool.or_eq_true_iff.mp (List.all_eq_true.mp c k v)).resolve_left
    fun c => by simp [Nat.eq_of_beq_eq_true c] at b
  obtain ⟨y, c⟩ := Bool.and_eq_true_iff.mp c
  generalize (stateAt i).position = p at *
  replace y : Alike p r t := (Bool.or_eq_true_iff.mp y).elim
    (fun c => (z (Nat.blt_eq.mp c)).1 ▸ .zero) (.of_steady · t)
  cases x : ending (withPile p r) with
  | some o => exact .inl ⟨o, .inl (y.sameEnding.trans x), by simpa [markIsRight, x] using c⟩
  | none =>
  simp only [markIsRight, x, Option.isSome_none, Bool.false_eq_true, ite_false] at c
  have m a : a ∈ (candidates (withPile p r)).filter (fun a => Legal (withPile p r) a) ↔
      Legal (grownTo p r t) a := by
    rw [y.sameLegal x]; simpa using legal_candidate
  generalize List.filter _ _ = L at c m
  have good a (l : a ∈ L) h := goodSizes_right (k := k) (fun c => (z c).1) h
    (y.sameAfter x a ((y.sameLegal x a).mp ((m a).mp l)))
  have move a (l : a ∈ L) : Move (grownTo p r t) _ := ⟨y.sameEnding.trans x, a, (m a).mp l, rfl⟩
  cases L with
  | nil => exact .inl ⟨_, .inr ⟨y.sameEnding.trans x, fun a l => (nomatch (m a).mpr l),
      y.sameStuck.symm⟩, by simpa using c⟩
  | cons a L =>
  rw [ite_else (by simp)] at c
  split at c
  next s =>
    obtain ⟨a, l, h⟩ := coveredBy_has c b
    exact .inr ⟨_, move a l, good a l h, by simp [s]⟩
  have all a l := good a l (by
    have := congrArg (·.testBit (foldSize (r + theModulus * t)))
      (Nat.eq_of_beq_eq_true (List.all_eq_true.mp c a l))
    simpa only [sizesWithout_has, b, Bool.true_and, Nat.zero_testBit, Bool.not_eq_false'] using this)
  exact .inr ⟨_, move a (.head _), all a (.head _), fun _ q ⟨_, a, l, e⟩ => e ▸ all a ((m a).mpr l)⟩

theorem Marked.reaches {g s n j p} : Marked g s n j p → Reaches g s p := by
  refine marks_right (fun n k p h => ?_) (fun n k p h => ?_) n j s p
  · exact h.step.imp id fun ⟨q, m, ⟨o, d, h⟩, _⟩ => ⟨q, m, by cases o; contradiction; exact h⟩
  · rcases h.step with h | ⟨_, m, _, h⟩
    · exact h.mustEnter
    · refine ⟨fun _ o => (o.not_move m).elim, fun q m => ?_⟩
      obtain ⟨o, d, h⟩ := h rfl q m
      cases o; exact h; contradiction

theorem start_fold {n} (a : Asked n) : Asked (foldSize n) ∧
    ∀ q, start (foldSize n) = withPile q (foldSize n) → start n = withPile q n := by
  obtain ⟨r, t, u, w, rfl, e, z⟩ := row_of n
  rw [e]
  by_cases l : r < rulesRepeatFrom
  · obtain ⟨rfl, rfl⟩ := z l
    exact ⟨a, fun _ => id⟩
  have c := starts_checked (r - rulesRepeatFrom) (by unfold rowCount at w; omega)
  rw [Nat.add_sub_cancel' (by omega), startIsSteady, Bool.and_eq_true, Bool.or_eq_true] at c
  have f t : Asked (r + theModulus * t) = Asked r := (askedFix r).proof c.1 t
  have b := f t
  have g t : start (r + theModulus * t) = grownTo (start r) r t :=
    (startGrows r).proof (c.2.resolve_left (fun n => of_decide_eq_false (Bool.not_eq_true' _ ▸ n) (b.mp a))) rfl t
  refine ⟨(f u).mpr ((f t).mp a), fun q h => ?_⟩
  rw [g] at h ⊢
  exact (congrArg (withPile · ((r + theModulus * t : Nat) : Int)) h :)

theorem asked_fold {n} (a : Asked n) : Asked (foldSize n) := (start_fold a).1

def claimedAt (g : Goal) (s : Seat) (n : Nat) : Bool :=
  (marksAt (start n) n).any fun k => k.sizes.testBit n && (k.aim = g ∧ k.seat = s : Bool)

theorem claimed_right {g s n} (a : Asked n) (h : claimedAt g s (foldSize n) = true) :
    Reaches g s (start n) := by
  simp only [claimedAt, List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨k, m, b, rfl, rfl⟩ := h
  obtain ⟨i, l, e, m⟩ := mem_marksAt m
  exact Marked.reaches ⟨i, k, l, m, (start_fold a).2 _ e, rfl, rfl, rfl, b⟩
