-- From a formula to its automaton, one connective or function at a time.

--@ Says
/-- `P` holds exactly when the automaton's answer to these numbers is `b`. -/
structure Says (N : System) (P : Prop) (b : Bool) (A : Automaton) (v : List Nat) : Prop where
  iff : P ↔ A.accepting (A.state N v) = b

def constant (b : Bool) : Automaton := ⟨fun _ _ => 0, fun _ => b⟩

/-- `P` is simply true, or simply false. -/
abbrev Settled (N : System) (P : Prop) (b : Bool) : Prop := Says N P b (constant true) []

/-- There is a member of the list with the property. -/
def Among (l : List Int) (P : Int → Prop) : Prop := l.foldr (P · ∨ ·) False

namespace Says
variable {N : System} {P Q : Prop} {a b : Bool} {A B C : Automaton} {u v : List Nat}

theorem via (e : P ↔ Q) (h : Says N Q b A v) : Says N P b A v := ⟨e.trans h.iff⟩
theorem yes (h : P) : Settled N P true := ⟨by simp [h, constant]⟩
theorem no (h : ¬ P) : Settled N P false := ⟨by simp [h, constant]⟩
theorem proof (h : Settled N P true) : P := h.iff.2 rfl
theorem reads (A : Automaton) (v : List Nat) : Says N (A.Accepts N v) true A v := ⟨.rfl⟩

theorem notYes (h : Says N P true A v) : Says N (¬ P) false A v := ⟨by simp [h.iff]⟩
theorem notNo (h : Says N P false A v) : Says N (¬ P) true A v := ⟨by simp [h.iff]⟩
theorem all (h : Says N P true (constant true) v) : Settled N P true := ⟨h.iff⟩
theorem none (h : Says N P true (constant false) v) : Settled N P false := ⟨by simp [h.iff, constant]⟩

theorem noAnd (h : Settled N P false) : Settled N (P ∧ Q) false := ⟨by simp [h.iff, constant]⟩
theorem andNo (h : Settled N Q false) : Settled N (P ∧ Q) false := ⟨by simp [h.iff, constant]⟩
theorem yesAnd (h : Settled N P true) (k : Says N Q b A v) : Says N (P ∧ Q) b A v := k.via (by simp [h.proof])
theorem andYes (h : Says N P b A v) (k : Settled N Q true) : Says N (P ∧ Q) b A v := h.via (by simp [k.proof])

theorem and {n i j k} (s : Joins N n ⟨A, i⟩ a ⟨B, j⟩ b ⟨C, k⟩) (v : List Nat) (l : v.length = n)
    (p : Says N P a A (pick i v)) (q : Says N Q b B (pick j v)) : Says N (P ∧ Q) true C (pick k v) :=
  ⟨(and_congr p.iff q.iff).trans (s.right v l).symm⟩

theorem again {n i k} (s : Joins N n ⟨A, i⟩ a ⟨A, i⟩ a ⟨C, k⟩) (v : List Nat) (l : v.length = n)
    (p : Says N P a A (pick i v)) : Says N P true C (pick k v) := (and s v l p p).via and_self_iff.symm

theorem or (h : Says N (¬ (¬ P ∧ ¬ Q)) b A v) : Says N (P ∨ Q) b A v := h.via (by grind)
theorem implies (h : Says N (¬ (P ∧ ¬ Q)) b A v) : Says N (P → Q) b A v := h.via (by grind)
theorem same (h : Says N ((P → Q) ∧ (Q → P)) b A v) : Says N (P ↔ Q) b A v := h.via (by grind)

theorem sum {n cs exact c k} (s : Weighs N n cs exact c ⟨C, k⟩) (v : List Nat) (l : v.length = n)
    (h : P ↔ Fits exact (dot cs v) c) : Says N P true C (pick k v) := ⟨h.trans (s.right v l).symm⟩

theorem notSum {n cs exact c k} (s : Weighs N n cs exact c ⟨C, k⟩) (v : List Nat) (l : v.length = n)
    (h : P ↔ ¬ Fits exact (dot cs v) c) : Says N P false C (pick k v) := (sum s v l .rfl).notYes.via h

theorem some {P : Nat → Prop} {n i k} (s : Forgets N n ⟨A, i⟩ a ⟨C, k⟩) (v : List Nat) (l : v.length = n)
    (h : ∀ y, Says N (P y) a A (pick i (y :: v))) : Says N (∃ y, P y) true C (pick k v) :=
  ⟨(exists_congr fun y => (h y).iff).trans (s.right v l).symm⟩

theorem any {P : Nat → Prop} (h : ∀ y, Says N (P y) b A v) : Says N (∃ y, P y) b A v :=
  ⟨⟨fun ⟨y, p⟩ => (h y).iff.1 p, fun p => ⟨0, (h 0).iff.2 p⟩⟩⟩

theorem known {P : Nat → Prop} (x : Nat) (h : Says N (P x) b A v) :
    Says N (∃ y : Nat, (y : Int) = x ∧ P y) b A v := h.via (by simp [Int.natCast_inj])

theorem signed {P : Int → Prop} (h : Says N ((∃ y : Nat, P y) ∨ ∃ y : Nat, P (-y - 1)) b A v) :
    Says N (∃ i, P i) b A v := h.via ⟨fun ⟨i, p⟩ => if k : 0 ≤ i
      then .inl ⟨i.toNat, by rwa [Int.toNat_of_nonneg k]⟩
      else .inr ⟨(-i - 1).toNat, by rwa [show -((-i - 1).toNat : Int) - 1 = i by omega]⟩,
    by grind⟩

theorem listed {P : Int → Prop} (l : List Int) (h : Says N (Among l P) b A v) :
    Says N (∃ i, i ∈ l ∧ P i) b A v := h.via (by clear h; induction l <;> simp_all [Among])

theorem ranged {P : Int → Prop} {x y : Int} (l : List Int) (e : fromTo x y = l) (h : Says N (Among l P) b A v) :
    Says N (∃ i, (x ≤ i ∧ i ≤ y) ∧ P i) b A v := (h.listed l).via (by simp [← e, mem_fromTo])

theorem member (x : Int) (l : List Int) (h : Says N (Among l (x = ·)) b A v) : Says N (x ∈ l) b A v :=
  (h.listed l).via (by simp)

theorem inRange (x y z : Int) (h : Says N (y ≤ x ∧ x ≤ z) b A v) : Says N (x ∈ fromTo y z) b A v :=
  h.via mem_fromTo

theorem inEither (x : Int) (l m : List Int) (h : Says N (x ∈ l ∨ x ∈ m) b A v) : Says N (x ∈ l ++ m) b A v :=
  h.via List.mem_append

theorem inEach (x : Int) (l : List Int) (f : Int → List Int) (h : Says N (∃ i, i ∈ l ∧ x ∈ f i) b A v) :
    Says N (x ∈ forEach l f) b A v := h.via List.mem_flatMap

/-! In the rules below, `M` is a condition with a hole where a function's value goes. -/

theorem equal (α : Type) (M : α → Prop) (x y : α) (e : x = y) (h : Says N (M y) b A v) : Says N (M x) b A v :=
  e ▸ h

theorem test (α : Type) (M : α → Prop) (c : Prop) [Decidable c] (x y : α)
    (h : Says N ((c ∧ M x) ∨ (¬ c ∧ M y)) b A v) : Says N (M (if c then x else y)) b A v := h.via (by grind)

theorem least (M : Int → Prop) (x y : Int) (h : Says N ((x ≤ y ∧ M x) ∨ (¬ x ≤ y ∧ M y)) b A v) :
    Says N (M (min x y)) b A v := test Int M _ x y h

theorem greatest (M : Int → Prop) (x y : Int) (h : Says N ((x ≤ y ∧ M y) ∨ (¬ x ≤ y ∧ M x)) b A v) :
    Says N (M (max x y)) b A v := test Int M _ y x h

theorem quotient (M : Int → Prop) (x c : Int) (p : 0 < c)
    (h : Says N (∃ q, (c * q ≤ x ∧ x < c * q + c) ∧ M q) b A v) : Says N (M (x / c)) b A v :=
  h.via ⟨fun m => ⟨_, ⟨Int.mul_ediv_self_le (by omega), Int.lt_mul_ediv_self_add p⟩, m⟩, fun ⟨q, l, m⟩ => by
    rwa [((Int.ediv_emod_unique (a := x) (q := q) (r := x - c * q) p).2 (by omega)).1]⟩

theorem remainder (M : Int → Prop) (x c : Int) (h : Says N (M (x - c * (x / c))) b A v) :
    Says N (M (x % c)) b A v := equal Int M _ _ (Int.emod_def x c) h

theorem computed {G F} (c : Computes N G F) (M : Int → Prop) (x : Int)
    (h : Says N (∃ y : Nat, (y : Int) = max x 0 ∧ ∃ z : Nat, G.Accepts N [y, z] ∧ M z) b A v) :
    Says N (M (F x)) b A v := h.via ⟨fun m => by
      have e : (x.toNat : Int) = max x 0 := by omega
      have f := Int.toNat_of_nonneg (c.natural x)
      exact ⟨_, e, (F x).toNat, (c.graph _ _).2 (by rw [f, e, ← c.clamps]), f.symm ▸ m⟩,
    fun ⟨y, e, z, g, m⟩ => by rwa [c.clamps, ← e, ← (c.graph y z).1 g]⟩

end Says

/-- Shows that a comparison is the one that `Fits` makes of a sum. -/
macro "weigh" : tactic => `(tactic| (dsimp only [cond, Fits, dot]; omega))

--@ itemAt_cons
theorem itemAt_cons (x : Int) (l i) : itemAt (x :: l) i = if i ≤ 0 then x else itemAt l (i - 1) := by
  unfold itemAt; split
  · rw [show i.toNat = 0 by omega]; rfl
  · rw [show i.toNat = (i - 1).toNat + 1 by omega]; rfl

--@ withItem_cons
theorem withItem_cons (x : Int) (l i y) :
    withItem (x :: l) i y = if i ≤ 0 then y :: l else x :: withItem l (i - 1) y := by
  unfold withItem; split
  · rw [show i.toNat = 0 by omega]; rfl
  · rw [show i.toNat = (i - 1).toNat + 1 by omega]; rfl

--@ xorOfDigits
theorem xorOfDigits {b A v} (M : Int → Prop) (x y : Int)
    (h : Says (baseSystem 2) (∃ i : Nat, (i : Int) = max x 0 ∧ ∃ j : Nat, (j : Int) = max y 0 ∧
      ∃ k : Nat, xorDigits.Accepts (baseSystem 2) [i, j, k] ∧ M k) b A v) :
    Says (baseSystem 2) (M (xorOf x y)) b A v := h.via
  ⟨fun m => ⟨x.toNat, by omega, y.toNat, by omega, _, (xorDigits_accepts ..).2 rfl, m⟩,
    fun ⟨i, _, j, _, k, g, m⟩ => by
      rwa [xorOf, show x.toNat = i by omega, show y.toNat = j by omega, ← (xorDigits_accepts ..).1 g]⟩
