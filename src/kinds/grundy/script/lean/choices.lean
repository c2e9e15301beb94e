-- The kernel checks nim values by trying every choice that the rules give, whatever they are.
-- The script defines `choicesOn` and proves `among_choices` first.

--@ window
instance (n : Int) (a : Action) : Decidable (Playable n a) := by
  cases a <;> dsimp only [Playable] <;> infer_instance

/-- What each move on a heap of `n` leaves. -/
def optionsOf (n : Int) : List (List Int) := ((choicesOn n).filter (Playable n ·)).map (leftBy n)

theorem mem_optionsOf {n l} : l ∈ optionsOf n ↔ ∃ a, Playable n a ∧ leftBy n a = l := by
  simp only [optionsOf, List.mem_map, List.mem_filter, decide_eq_true_eq]
  exact ⟨fun ⟨a, h, e⟩ => ⟨a, h.2, e⟩,
    fun ⟨a, h, e⟩ => have ⟨b, m, k, j⟩ := among_choices a h; ⟨b, ⟨m, k⟩, j.trans e⟩⟩

theorem attains_iff {n v : Nat} : Attains n v ↔ ∃ l ∈ optionsOf n, worthOf l = v := by
  simp only [mem_optionsOf]
  exact ⟨fun ⟨a, h, e⟩ => ⟨_, ⟨a, h, rfl⟩, e⟩, fun ⟨_, ⟨a, h, j⟩, e⟩ => ⟨a, h, j ▸ e⟩⟩

def isBelow (n : Nat) (x : Int) : Bool := x.rec (fun m => Nat.ble (Nat.succ m) n) fun _ => false

theorem isBelow_iff {n x} : isBelow n x = true ↔ 0 ≤ x ∧ x < n := by
  cases x with
  | ofNat m => show Nat.ble (m + 1) n = true ↔ 0 ≤ (m : Int) ∧ (m : Int) < n; rw [Nat.ble_eq]; omega
  | negSucc m => exact ⟨nofun, fun h => nomatch h.1⟩

def packedWorth (l : List Int) : Nat := l.rec 0 fun x _ r => Nat.xor (packedValue x.toNat) r

theorem packedWorth_right {l : List Int} (h : ∀ x ∈ l, x.toNat < windowEnd) :
    packedWorth l = worthOf l := by
  induction l with
  | nil => rfl
  | cons x l i =>
    have ⟨a, b⟩ := List.forall_mem_cons.mp h
    rw [worthOf_cons, ← i b, ← packed_right _ a]
    rfl

def heapIsRight (n : Nat) : Bool :=
  Nat.beq n 0 || (optionsOf n).all (·.all (isBelow n)) &&
    lacksFirst (unionOf (optionsOf n) fun l => Nat.pow 2 (packedWorth l)) (packedValue n)

theorem window_right : ∀ n, n < windowEnd → heapIsRight n = true :=
  THE_HEAPS

theorem right_in_window (n) (z : 0 < n) (w : n < windowEnd) : RightAt n := by
  have h := window_right n w
  simp only [heapIsRight, Bool.or_eq_true, Bool.and_eq_true, List.all_eq_true, isBelow_iff,
    Nat.beq_eq] at h
  have ⟨s, m⟩ := h.resolve_left (by omega)
  refine ⟨fun a l => s _ (mem_optionsOf.mpr ⟨a, l, rfl⟩), packed_right n w ▸ .of_bits m fun v => ?_⟩
  simp only [testBit_unionOf, testBit_single, attains_iff]
  refine exists_congr fun l => and_congr_right fun k => ?_
  rw [packedWorth_right fun x i => by have := s l k x i; omega]
