-- Octal games, and the theorem of Guy and Smith. The script defines `amountsOf` and `longestStep`
-- after `ways`, and proves `rules_offer` after `bridge`.

--@ ways
/-- What a move leaves of its heap. -/
inductive Way where
  | noHeap | oneHeap | twoHeaps

/-- The larger and the smaller of the heaps that are left, with 0 for none. -/
def Way.Leaves : Way → Nat → Nat → Prop
  | .noHeap, x, y => x = 0 ∧ y = 0
  | .oneHeap, x, y => 0 < x ∧ y = 0
  | .twoHeaps, x, y => 0 < y ∧ y ≤ x

--@ bridge
/-- The code allows a move from `n` to `x` and `y`, in either order. -/
structure InCode (n x y : Int) : Prop where
  fits : 0 ≤ x ∧ 0 ≤ y ∧ x + y ≤ n
  noHeap (k : Nat) : n = k → x = 0 → y = 0 → k ∈ amountsOf .noHeap
  oneHeap (k : Nat) : n = x + y + k → 0 < x + y → x = 0 ∨ y = 0 → k ∈ amountsOf .oneHeap
  twoHeaps (k : Nat) : n = x + y + k → 0 < x → 0 < y → k ∈ amountsOf .twoHeaps

def Does (n x y : Int) (a : Action) : Prop :=
  Playable n a ∧ (leftBy n a = [x, y] ∨ leftBy n a = [y, x])

def OneDoes (n x y : Int) : List Action → Prop
  | [] => False
  | a :: l => Does n x y a ∨ OneDoes n x y l

theorem OneDoes.some {n x y} : ∀ {l}, OneDoes n x y l → ∃ a, Does n x y a
  | a :: _, h => h.elim (⟨a, ·⟩) some

/-- The rules have every move that takes one of these amounts in this way. -/
structure Offered (w : Way) (l : List Nat) : Prop where
  holds : ∀ k ∈ l, ∀ x y, w.Leaves x y → ∃ a, Does (x + y + k) x y a

theorem Offered.nil {w} : Offered w [] := ⟨nofun⟩

/-- `f k x y` lists actions, one of which takes `k` and leaves `x` and `y`. -/
theorem Offered.run {w l} (low count : Nat) (f : Int → Int → Int → List Action)
    (h : ∀ k x y : Nat, low ≤ k → k < low + count → w.Leaves x y → OneDoes (x + y + k) x y (f k x y))
    (r : Offered w l) : Offered w (List.range' low count ++ l) :=
  ⟨fun k m x y s => (List.mem_append.mp m).elim
    (fun m => have m := List.mem_range'_1.mp m; (h k x y m.1 m.2 s).some) (r.holds k · x y s)⟩

/-- Turns what is said of the rules and the code into linear arithmetic, and proves it. -/
macro "by_arithmetic" : tactic => `(tactic| (
  intros
  try dsimp only [Way.Leaves, OneDoes, Does, Playable, leftBy, amountsOf] at *
  try simp only [List.append_eq, List.mem_append, List.mem_cons, List.not_mem_nil,
    List.mem_range'_1, mem_fromTo, List.cons.injEq, and_true, true_and, or_false, false_or,
    and_false, false_and, or_true, true_or, not_true_eq_false, not_false_eq_true, ite_true,
    ite_false] at *
  all_goals omega))

theorem code_allows (n : Int) (z : 0 < n) (a) (h : Playable n a) :
    ∃ x y, leftBy n a = [x, y] ∧ InCode n x y := by
  cases a <;> refine ⟨_, _, rfl, ?_, ?_, ?_, ?_⟩ <;> by_arithmetic

--@ theorem
/-- Some move of the code leaves the nim-sum `v` from a heap of `n`. -/
def CodeAttains (n v : Nat) : Prop :=
  ∃ w k x y, k ∈ amountsOf w ∧ w.Leaves x y ∧ n = x + y + k ∧ nimValue x ^^^ nimValue y = v

theorem worthOf_pair (x y : Nat) : worthOf [x, y] = nimValue x ^^^ nimValue y :=
  congrArg _ (Nat.xor_zero _)

theorem amounts_bounded {w k} (h : k ∈ amountsOf w) : k ≤ longestStep ∧ (w = .twoHeaps ∨ 0 < k) := by
  have : (∀ k ∈ amountsOf .noHeap, k ≤ longestStep ∧ 0 < k) ∧
    (∀ k ∈ amountsOf .oneHeap, k ≤ longestStep ∧ 0 < k) ∧
    ∀ k ∈ amountsOf .twoHeaps, k ≤ longestStep := by decide +kernel
  cases w
  · exact (this.1 k h).imp_right .inr
  · exact (this.2.1 k h).imp_right .inr
  · exact ⟨this.2.2 k h, .inl rfl⟩

theorem in_code {n : Nat} {a} (z : 0 < n) (h : Playable n a) :
    ∃ w k x y, k ∈ amountsOf w ∧ w.Leaves x y ∧ n = x + y + k ∧ (leftBy n a).Perm [x, y] := by
  obtain ⟨x, y, e, c⟩ := code_allows n (by omega) a h
  have ⟨u, v, _⟩ := c.fits
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le u
  obtain ⟨y, rfl⟩ := Int.eq_ofNat_of_zero_le v
  obtain ⟨i, j, o, s, p⟩ : ∃ i j : Nat, j ≤ i ∧ (i = x ∧ j = y ∨ i = y ∧ j = x) ∧
      (leftBy n a).Perm [i, j] := (Nat.le_total y x).elim
    (⟨x, y, ·, by omega, e ▸ .refl _⟩) (⟨y, x, ·, by omega, e ▸ .swap ..⟩)
  obtain ⟨k, t⟩ : ∃ k, n = i + j + k := ⟨n - i - j, by omega⟩
  by_cases 0 < j
  · exact ⟨.twoHeaps, k, i, j, c.twoHeaps k (by omega) (by omega) (by omega), ⟨‹_›, o⟩, t, p⟩
  by_cases 0 < i
  · exact ⟨.oneHeap, k, i, j, c.oneHeap k (by omega) (by omega) (by omega), ⟨‹_›, by omega⟩, t, p⟩
  · exact ⟨.noHeap, k, i, j, c.noHeap k (by omega) (by omega) (by omega), ⟨by omega, by omega⟩, t, p⟩

theorem attains_eq {n} (z : 0 < n) : Attains n = CodeAttains n := by
  refine funext fun v => propext ⟨fun ⟨a, l, e⟩ => ?_, fun ⟨w, k, x, y, m, s, t, e⟩ => ?_⟩
  · have ⟨w, k, x, y, m, s, t, p⟩ := in_code z l
    exact ⟨w, k, x, y, m, s, t, by rw [← e, worthOf_perm p, worthOf_pair]⟩
  · have ⟨a, d⟩ := (rules_offer w).holds k m x y s
    rw [show (x + y + k : Int) = n by omega] at d
    refine ⟨a, d.1, ?_⟩
    rcases d.2 with d | d <;> rw [d, worthOf_pair, ← e]
    exact Nat.xor_comm ..

theorem octal_shrinks {n} (z : 0 < n) : Shrinks n := fun a l u i => by
  have ⟨w, k, x, y, m, s, t, p⟩ := in_code z l
  have : u = x ∨ u = y := by simpa using p.mem_iff.mp i
  rcases (amounts_bounded m).2 with rfl | _
  · have ⟨_, _⟩ := s
    omega
  · omega

/-- Guy and Smith: the larger heap that a move leaves can grow or shrink by a period. -/
theorem guy_smith {n} (h : 2 * max thePreperiod 1 + thePeriod + longestStep ≤ n) :
    CodeAttains (n + thePeriod) = CodeAttains n := by
  refine funext fun v => propext ⟨?_, ?_⟩ <;> intro ⟨w, k, x, y, m, s, t, e⟩ <;>
    have := (amounts_bounded m).1
  · have : y ≤ x := by cases w <;> have ⟨_, _⟩ := s <;> omega
    obtain ⟨u, rfl⟩ : ∃ u, x = u + thePeriod := ⟨x - thePeriod, by omega⟩
    rw [nimValue_repeats u (by omega)] at e
    by_cases y ≤ u
    · exact ⟨w, k, u, y, m, by cases w <;> have ⟨_, _⟩ := s <;> constructor <;> omega, by omega, e⟩
    · refine ⟨w, k, y, u, m, ?_, by omega, (Nat.xor_comm ..).trans e⟩
      cases w <;> have ⟨_, _⟩ := s <;> constructor <;> omega
  · have : y ≤ x := by cases w <;> have ⟨_, _⟩ := s <;> omega
    refine ⟨w, k, x + thePeriod, y, m, ?_, by omega, by rwa [nimValue_repeats x (by omega)]⟩
    cases w <;> have ⟨_, _⟩ := s <;> constructor <;> omega

/-- The nim-sums of `y` and `m - y`, for `y` from 1 to `c`. -/
def splitBits (m c : Nat) : Nat :=
  c.rec 0 fun i r =>
    Nat.lor (Nat.pow 2 (Nat.xor (packedValue (Nat.sub m (Nat.succ i))) (packedValue (Nat.succ i)))) r

theorem testBit_splitBits {m c v} : (splitBits m c).testBit v = true ↔
    ∃ y, y < c ∧ packedValue (m - (y + 1)) ^^^ packedValue (y + 1) = v := by
  induction c with
  | zero => show (0 : Nat).testBit v = true ↔ _; simp
  | succ c i =>
    show (Nat.pow 2 (packedValue (m - (c + 1)) ^^^ packedValue (c + 1)) ||| splitBits m c).testBit v
      = true ↔ _
    rw [Nat.testBit_or, Bool.or_eq_true, i, testBit_single, Nat.exists_lt_succ_right, or_comm]

def codeBits (n : Nat) : Nat :=
  Nat.lor (unionOf (amountsOf .noHeap) fun k => (Nat.beq n k).rec 0 (Nat.pow 2 0))
    (Nat.lor
      (unionOf (amountsOf .oneHeap) fun k =>
        (Nat.ble n k).rec (Nat.pow 2 (packedValue (Nat.sub n k))) 0)
      (unionOf (amountsOf .twoHeaps) fun k => splitBits (Nat.sub n k) (Nat.div (Nat.sub n k) 2)))

theorem testBit_codeBits {n} (h : n < windowEnd) (v) :
    (codeBits n).testBit v = true ↔ CodeAttains n v := by
  have pick (b : Bool) (x y : Nat) : (b.rec x y : Nat).testBit v = true ↔
      b = true ∧ y.testBit v = true ∨ ¬ b = true ∧ x.testBit v = true := by cases b <;> simp
  have right (x) (l : x ≤ n) := packed_right x (by omega)
  have either (x y : Nat) : (Nat.lor x y).testBit v = _ := Nat.testBit_or x y v
  simp only [codeBits, either, Bool.or_eq_true, testBit_unionOf, pick, testBit_single,
    testBit_splitBits, Nat.zero_testBit, Bool.false_eq_true, and_false, or_false, false_or,
    Nat.beq_eq, Nat.ble_eq, Nat.sub_eq, show ∀ x, Nat.div x 2 = x / 2 from fun _ => rfl]
  constructor
  · rintro (⟨k, m, _, e⟩ | ⟨k, m, _, e⟩ | ⟨k, m, y, _, e⟩)
    · exact ⟨_, k, 0, 0, m, ⟨rfl, rfl⟩, by omega, by rw [Nat.xor_self, e]⟩
    · rw [right _ (by omega)] at e
      exact ⟨_, k, n - k, 0, m, ⟨by omega, rfl⟩, by omega, by rwa [nimValue_zero, Nat.xor_zero]⟩
    · rw [right _ (by omega), right _ (by omega)] at e
      exact ⟨_, k, _, _, m, ⟨by omega, by omega⟩, by omega, e⟩
  · rintro ⟨_ | _ | _, k, x, y, m, ⟨a, b⟩, t, e⟩
    · exact .inl ⟨k, m, by omega, by rwa [a, b, Nat.xor_self] at e⟩
    · rw [b, nimValue_zero, Nat.xor_zero, ← right x (by omega)] at e
      exact .inr (.inl ⟨k, m, by omega, by rwa [show n - k = x by omega]⟩)
    · rw [← right x (by omega), ← right y (by omega)] at e
      refine .inr (.inr ⟨k, m, y - 1, by omega, ?_⟩)
      rwa [Nat.sub_add_cancel a, show n - k - y = x by omega]

def heapIsRight (n : Nat) : Bool := lacksFirst (codeBits n) (packedValue n)

theorem window_right : ∀ n, n < windowEnd → heapIsRight n = true :=
  THE_HEAPS

theorem every_heap_right (n) (z : 0 < n) : RightAt n := by
  refine ⟨octal_shrinks z, attains_eq z ▸ ?_⟩
  have ⟨_, _⟩ : 2 * max thePreperiod 1 + 2 * thePeriod + longestStep ≤ windowEnd ∧ 0 < thePeriod := by
    decide +kernel
  clear z
  induction n using Nat.strongRecOn with | _ n i
  by_cases l : n < windowEnd
  · exact packed_right n l ▸ .of_bits (window_right n l) (testBit_codeBits l)
  · obtain ⟨m, rfl⟩ : ∃ m, n = m + thePeriod := ⟨n - thePeriod, by omega⟩
    rw [guy_smith (by omega), nimValue_repeats m (by omega)]
    exact i m (by omega)
