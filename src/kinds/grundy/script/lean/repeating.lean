-- Rules that take bounded amounts and repeat with the size of the heap. The script defines
-- `rulesRepeatFrom`, `theModulus`, `longestStep` and `commonPeriod` first.

--@ theorem
section
variable (n : Nat) (a : Action)

abbrev grownTo (t : Nat) : Int := ((n + theModulus * t : Nat) : Int)

def choicesFix : Fix fun t => choicesOn (grownTo n t) := by
  unfold grownTo choicesOn; follow_shape
def playableFix : Fix fun t => Playable (grownTo n t) a := by
  unfold grownTo; cases a <;> dsimp only [Playable] <;> follow_shape
def takenFix : Fix fun t => (leftBy (grownTo n t) a).map (grownTo n t - ·) := by
  unfold grownTo; cases a <;> dsimp only [leftBy, List.map] <;> follow_shape
end

/-- For each move on a heap of `n`, by how much the heaps that it leaves fall short of `n`. -/
def takenFrom (n : Int) : List (List Int) := (optionsOf n).map (·.map (n - ·))

theorem optionsOf_eq (n : Int) : optionsOf n = (takenFrom n).map (·.map (n - ·)) := by
  simp [takenFrom, Function.comp_def, Int.sub_sub_self]

def isSteady (n : Nat) : Bool :=
  (choicesFix n).isOk &&
    ((choicesOn n).all fun a =>
      (playableFix n a).isOk && (!decide (Playable n a) || (takenFix n a).isOk)) &&
    (takenFrom n).all (·.all fun k => 0 < k ∧ k ≤ longestStep)

theorem rules_steady : ∀ r, r < theModulus → isSteady (rulesRepeatFrom + r) = true :=
  THE_RESIDUES

theorem takenFrom_steady {n} (h : isSteady n = true) (t) : takenFrom (grownTo n t) = takenFrom n := by
  simp only [isSteady, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true] at h
  have c : _ = choicesOn n := (choicesFix n).proof h.1.1 t
  have f : (choicesOn n).filter (Playable (grownTo n t) ·) = (choicesOn n).filter (Playable n ·) :=
    List.filter_congr fun a m =>
      decide_eq_decide.mpr (iff_of_eq ((playableFix n a).proof (h.1.2 a m).1 t))
  simp only [takenFrom, optionsOf, c, f, List.map_map]
  refine List.map_congr_left fun a m => ?_
  have ⟨m, l⟩ := List.mem_filter.mp m
  exact (takenFix n a).proof ((h.1.2 a m).2.resolve_left (by simp [l])) t

theorem takenFrom_repeats {n : Nat} (h : rulesRepeatFrom ≤ n) (t : Nat) :
    takenFrom (n + theModulus * t : Nat) = takenFrom n ∧
      ∀ l ∈ takenFrom n, ∀ k ∈ l, 0 < k ∧ k ≤ longestStep := by
  obtain ⟨r, q, l, rfl⟩ : ∃ r q, r < theModulus ∧ n = rulesRepeatFrom + r + theModulus * q :=
    ⟨(n - rulesRepeatFrom) % theModulus, (n - rulesRepeatFrom) / theModulus,
      Nat.mod_lt _ (by decide +kernel), by rw [Nat.add_assoc, Nat.mod_add_div]; omega⟩
  have s := rules_steady r l
  rw [Nat.add_assoc _ (theModulus * q), ← Nat.mul_add, takenFrom_steady s, takenFrom_steady s]
  simp only [isSteady, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at s
  exact ⟨rfl, s.2⟩

theorem nimValue_repeats_often {n} (h : thePreperiod ≤ n) (c) :
    nimValue (n + thePeriod * c) = nimValue n := by
  induction c with
  | zero => rfl
  | succ c i => rw [Nat.mul_succ, ← Nat.add_assoc, nimValue_repeats _ (by omega), i]

theorem every_heap_right (n) (z : 0 < n) : RightAt n := by
  have ⟨⟨t, a⟩, ⟨c, b⟩, _, _, _⟩ : theModulus ∣ commonPeriod ∧ thePeriod ∣ commonPeriod ∧
      0 < commonPeriod ∧ rulesRepeatFrom + commonPeriod ≤ windowEnd ∧
      thePreperiod + longestStep + commonPeriod < windowEnd := by decide +kernel
  induction n using Nat.strongRecOn with | _ n i
  by_cases l : n < windowEnd
  · exact right_in_window n z l
  obtain ⟨m, rfl⟩ : ∃ m, n = m + commonPeriod := ⟨n - commonPeriod, by omega⟩
  have ⟨same, small⟩ := takenFrom_repeats (n := m) (by omega) t
  rw [← a] at same
  have value {x} (h : thePreperiod ≤ x) : nimValue (x + commonPeriod) = nimValue x :=
    b ▸ nimValue_repeats_often h c
  refine ⟨fun a l x k => ?_, ?_⟩
  · rw [← same] at small
    have := small _ (List.mem_map_of_mem (mem_optionsOf.mpr ⟨a, l, rfl⟩)) _
      (List.mem_map_of_mem k)
    omega
  · have e : (optionsOf (m + commonPeriod : Nat)).map worthOf = (optionsOf m).map worthOf := by
      rw [optionsOf_eq, optionsOf_eq m, same, List.map_map, List.map_map]
      refine List.map_congr_left fun l j => congrArg nimSum ?_
      rw [List.map_map, List.map_map]
      refine List.map_congr_left fun k o => ?_
      have := small l j k o
      exact (congrArg nimValue (by dsimp only; omega)).trans (value (x := (m - k).toNat) (by omega))
    have : Attains (m + commonPeriod) = Attains m := funext fun v => by
      rw [attains_iff, attains_iff, ← List.mem_map, ← List.mem_map, e]
    rw [this, value (by omega)]
    exact (i m (by omega) (by omega)).2
