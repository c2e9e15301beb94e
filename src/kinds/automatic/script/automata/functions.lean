-- The automata that read the functions of the rules language in a base, and why they are right.

--@ sameDigits
theorem sameDigits (N : System) (x y : Nat) :
    x = y ↔ N.rest x = N.rest y ∧ N.last x = N.last y :=
  ⟨fun h => h ▸ ⟨rfl, rfl⟩, fun ⟨r, l⟩ => by rw [N.value x, r, l, ← N.value y]⟩

--@ pairInduction
/-- Induction on the digits of two numbers, with the state that they lead to. -/
theorem pairInduction (N : System) (A : Automaton) (h : A.next 0 0 = 0)
    (C : Nat → Nat → Nat → Prop) (zero : C 0 0 0)
    (more : ∀ x y s, C (N.rest x) (N.rest y) s → C x y (A.next s (N.last x + N.radix * N.last y)))
    (x y : Nat) : C x y (A.state N [x, y]) := by
  induction e : x + y using Nat.strongRecOn generalizing x y with | _ n i
  by_cases z : x = 0 ∧ y = 0
  · rw [z.1, z.2]
    exact zero
  · rw [A.state_eq N h]
    have := N.rest_lt x
    have := N.rest_lt y
    have := N.rest_zero
    exact more x y _ (i _ (by grind) _ _ rfl)

--@ lowestPlace
/-- Reads a number and the worth of its lowest place that holds no 0. In state 0 both are 0, in
state 1 only the second is, and in state 2 the second has had its 1. -/
def lowestPlace (r : Nat) : Automaton :=
  ⟨fun s l => if l = 0 then s else if s ≤ 1 ∧ l % r ≠ 0 ∧ l / r ≤ 1 then 1 + l / r else 3,
    fun s => s == 0 || s == 2⟩

--@ lowestPlace_accepts
theorem lowestPlace_accepts (N : System) (P : Nat → Nat) (zero : P 0 = 0)
    (digits : ∀ x, N.rest (P x) = (if N.last x = 0 then P (N.rest x) else 0) ∧
      N.last (P x) = if N.last x = 0 then 0 else 1) (x y : Nat) :
    (lowestPlace N.radix).Accepts N [x, y] ↔ y = P x := by
  have nought x : x = 0 ↔ N.rest x = 0 ∧ N.last x = 0 := by
    rw [sameDigits N x 0, N.rest_zero, N.last_zero]
  have := pairInduction N (lowestPlace N.radix) rfl
    (fun x y s => (P x = 0 ↔ x = 0) ∧ (s = 0 ↔ x = 0 ∧ y = 0) ∧ (s ≤ 1 ↔ y = 0) ∧
      (s = 2 ↔ x ≠ 0 ∧ y = P x)) (by simp [zero]) (fun x y s h => by
      have l := N.last_lt x
      have r : 0 < N.radix := by omega
      have z : N.radix * N.last y = 0 ↔ N.last y = 0 := by rw [Nat.mul_eq_zero]; omega
      simp only [lowestPlace, Nat.add_mul_mod_self_left, Nat.add_mul_div_left _ _ r, ne_eq,
        Nat.mod_eq_of_lt l, Nat.div_eq_of_lt l, Nat.add_eq_zero_iff, z]
      rw [nought x, nought y, nought (P x), sameDigits N y (P x), (digits x).1, (digits x).2]
      clear digits nought z l r zero
      grind (splits := 30)) x y
  show ((_ : Nat) == 0 || (_ : Nat) == 2) = true ↔ _
  clear digits nought
  grind

--@ powerWithin_power
theorem powerWithin_power (b x : Int) (k : Nat) : ∃ e ≤ k, powerWithin b x k = b ^ e := by
  induction k generalizing x with
  | zero => exact ⟨0, by simp [powerWithin]⟩
  | succ k i =>
    have ⟨e, _, h⟩ := i (x / b)
    by_cases z : x % b = 0
    · exact ⟨e + 1, by omega, by rw [powerWithin, ite_then z, h, Int.pow_succ']⟩
    · exact ⟨0, by simp [powerWithin, z]⟩

--@ powerPart_computes
theorem powerWithin_enough (b : Nat) (h : 2 ≤ b) (k j x : Nat) (p : x ≠ 0) (l : x < 2 ^ (k + 1))
    (m : x / b < 2 ^ (j + 1)) :
    powerWithin b x k = if x % b = 0 then b * powerWithin b (x / b : Nat) j else 1 := by
  induction x using Nat.strongRecOn generalizing k j with | _ x i
  have half x : x / b ≤ x / 2 := Nat.div_le_div_left h (by omega)
  have cast : (x : Int) % b = 0 ↔ x % b = 0 := by omega
  by_cases z : x % b = 0
  · have := half x
    have := half (x / b)
    have q : x / b ≠ 0 := by have := Nat.div_add_mod x b; grind
    generalize e : x / b = y at *
    match k with
    | 0 => omega
    | k + 1 =>
      rw [powerWithin, ite_then (cast.2 z), ite_then z, ← Int.natCast_ediv, e,
        i _ (by omega) k j q (by omega) (by omega), i _ (by omega) j j q m (by omega)]
  · cases k <;> simp only [powerWithin, cast, z, ite_false]

theorem powerPart_step (b : Nat) (h : 2 ≤ b) (x : Nat) :
    powerPart x b = if x % b = 0 then b * powerPart (x / b : Nat) b else 1 := by
  by_cases p : x = 0
  · simp [p, powerPart]
  · have q : x % b = 0 → x / b ≠ 0 := by have := Nat.div_add_mod x b; grind
    simp only [powerPart, Int.toNat_natCast]
    rw [ite_else (by omega), powerWithin_enough b h _ _ x p Nat.lt_log2_self Nat.lt_log2_self]
    split
    · rw [ite_else (by generalize x / b = y at q; omega)]
    · rfl

theorem powerPart_computes (b : Nat) (h : 2 ≤ b) :
    Computes (baseSystem b h) (lowestPlace b) (fun x => powerPart x b) := by
  have natural (x : Int) : 0 ≤ powerPart x b := by
    have ⟨e, _, p⟩ := powerWithin_power b x x.toNat.log2
    have : (0 : Int) ≤ b ^ e := Int.pow_nonneg (by omega)
    grind [powerPart]
  refine ⟨natural, fun x => by grind [powerPart], fun x y => ?_⟩
  refine (lowestPlace_accepts (baseSystem b h) (fun x => (powerPart x b).toNat) rfl
    (fun x => ?_) x y).trans (by have := natural x; omega)
  simp only [baseSystem, inBase, powerPart_step b h x]
  by_cases z : x % b = 0
  · simp only [z, ite_true, Int.toNat_mul (Int.natCast_nonneg b) (natural _), Int.toNat_natCast]
    exact ⟨Nat.mul_div_cancel_left _ (by omega), Nat.mul_mod_right ..⟩
  · simp only [z, ite_false]
    exact ⟨Nat.div_eq_of_lt h, Nat.mod_eq_of_lt h⟩

--@ isPower_iff
theorem isPower_iff (x b : Int) (h : 2 ≤ b) : IsPower x b ↔ 1 ≤ x ∧ powerPart x b = x := by
  have whole (e k : Nat) (l : e ≤ k) : powerWithin b (b ^ e) k = b ^ e := by
    induction k generalizing e with
    | zero => simp [powerWithin, Nat.le_zero.1 l]
    | succ k i =>
      cases e with
      | zero => simp [powerWithin, Int.emod_eq_of_lt (by omega : (0 : Int) ≤ 1) (by omega : 1 < b)]
      | succ e =>
        rw [powerWithin, Int.pow_succ', ite_then (Int.mul_emod_right ..),
          Int.mul_ediv_cancel_left _ (by omega), i e (by omega)]
  simp only [IsPower, powerPart, List.mem_range]
  constructor
  · rintro ⟨e, l, rfl⟩
    have : 0 < b ^ e := Int.pow_pos (by omega)
    exact ⟨this, by rw [ite_else (by omega), whole e _ (by omega)]⟩
  · have ⟨e, _, _⟩ := powerWithin_power b x x.toNat.log2
    exact fun _ => ⟨e, by omega⟩

--@ xorDigits
/-- Reads three numbers in base 2, and stays in state 0 while each place holds no 1 or two. -/
def xorDigits : Automaton :=
  ⟨fun s l => if s = 0 ∧ (l = 0 ∨ l = 3 ∨ l = 5 ∨ l = 6) then 0 else 1, (· == 0)⟩

--@ xorDigits_accepts
theorem xorDigits_accepts (x y z : Nat) :
    xorDigits.Accepts (baseSystem 2) [x, y, z] ↔ z = x ^^^ y := by
  refine beq_iff_eq.trans ?_
  induction e : x + y + z using Nat.strongRecOn generalizing x y z with | _ n i
  by_cases o : x = 0 ∧ y = 0 ∧ z = 0
  · rw [o.1, o.2.1, o.2.2]
    decide
  · have i := i _ (by omega) (x / 2) (y / 2) (z / 2) rfl
    rw [← Nat.xor_div_two] at i
    have := @Nat.xor_mod_two_eq_one x y
    rw [xorDigits.state_eq (baseSystem 2) rfl]
    show xorDigits.next (xorDigits.state (baseSystem 2) [x / 2, y / 2, z / 2])
      (x % 2 + 2 * (y % 2 + 2 * (z % 2))) = 0 ↔ _
    generalize xorDigits.state _ _ = s, x ^^^ y = w at *
    simp only [xorDigits]
    grind
