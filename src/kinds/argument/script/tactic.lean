-- The tactic that closes each step, and before it the lemmas with which it may rewrite.

--@ AllOf
def AllOf {α : Type} (C : α → Prop) : List α → Prop | [] => True | x :: l => C x ∧ AllOf C l
def AnyOf {α : Type} (C : α → Prop) : List α → Prop | [] => False | x :: l => C x ∨ AnyOf C l

theorem allOf_iff {α C} {l : List α} : AllOf C l ↔ ∀ x ∈ l, C x := by induction l <;> simp [AllOf, *]
theorem anyOf_iff {α C} {l : List α} : AnyOf C l ↔ ∃ x ∈ l, C x := by induction l <;> simp [AnyOf, *]

--@ mem_divisorsOf
theorem mem_divisorsOf {d x : Int} : d ∈ divisorsOf x ↔ 1 ≤ x ∧ 1 ≤ d ∧ x % d = 0 := by
  simp only [divisorsOf, forEach, List.mem_flatMap, mem_fromTo]
  constructor
  · rintro ⟨e, ⟨a, b⟩, m⟩
    have z : 1 ≤ x := Decidable.by_contra fun _ => by
      simp [squareRoot, show x.toNat = 0 by omega] at b; omega
    have := cofactor e x
    grind
  · rintro ⟨z, a, r⟩
    obtain ⟨c, rfl, l, _⟩ := cofactor_positive ⟨a, z⟩ (Int.dvd_of_emod_eq_zero r)
    by_cases h : d ≤ c
    · refine ⟨d, ⟨a, (le_squareRoot (by omega)).mpr (.inr (product_order d c d (by omega)))⟩, by grind⟩
    · have := Int.mul_lt_mul_of_pos_right (Int.not_le.mp h) l
      refine ⟨c, ⟨l, (le_squareRoot (by omega)).mpr (by omega)⟩, ?_⟩
      simp [Int.ne_of_lt this, Int.mul_ediv_cancel d (show c ≠ 0 by omega)]

--@ absOf_eq
-- `grind` builds a proof that the kernel refuses if it meets `-0`.
theorem absOf_eq (x : Int) : absOf x = max x (0 - x) := by rw [absOf, Int.zero_sub]

--@ mem_ite
theorem mem_ite {c} [Decidable c] {x : Int} {l m : List Int} :
    x ∈ (if c then l else m) ↔ c ∧ x ∈ l ∨ ¬ c ∧ x ∈ m := by split <;> simp [*]

--@ mem_kept
theorem mem_kept {C : Int → Prop} {d : ∀ v, Decidable (C v)} {x l} :
    x ∈ forEach l (fun v => @ite _ (C v) (d v) [v] []) ↔ x ∈ l ∧ C x := by grind [forEach]

theorem forEach_nil {f : Int → List Int} : forEach [] f = [] := rfl
theorem forEach_cons {f : Int → List Int} {x l} : forEach (x :: l) f = f x ++ forEach l f := rfl

theorem forEach_empty {f : Int → List Int} {a b} (h : b < a) : forEach (fromTo a b) f = [] := by
  simp [fromTo, forEach, show (b + 1 - a).toNat = 0 by omega]

theorem forEach_range {f : Int → List Int} {a b} (h : a ≤ b ∧ b < a + 64) :
    forEach (fromTo a b) f = f a ++ forEach (fromTo (a + 1) b) f := by
  rw [← forEach_cons, fromTo, fromTo, show (b + 1 - a).toNat = (b + 1 - (a + 1)).toNat + 1 by omega]
  simp [List.range_succ_eq_map, Function.comp_def, Int.add_assoc, Int.add_comm 1]

--@ mem_tried
theorem mem_tried {f : Int → List Int} {x l} :
    x ∈ forEach l f ↔ AnyOf (fun v => v ∈ l ∧ x ∈ f v) [0, 1, 2, 3] ∨ x ∈ l.flatMap f := by
  grind [forEach, AnyOf]

--@ the tactic
/-- Opens the definitions. What is left follows by linear arithmetic and equality. -/
macro "arithmetic" : tactic => `(tactic| (
  intros
  try simp only [THE_NAMES
    AllOf, AnyOf, Legal, after, ending, stuck, start, List.mem_cons, List.mem_append,
    List.not_mem_nil, Int.reduceAdd, Int.reduceSub, Int.reduceToNat, Int.reduceLT, Int.reduceLE,
    and_self, true_and] at *
  all_goals grind (splits := 1000)))
macro "evaluation" : tactic => `(tactic| ((try simp only [THE_OPENED*]) <;> decide +kernel))
