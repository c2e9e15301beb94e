-- Proofs of the facts about integers that an argument may cite, each under its own name.
-- A part rests only on the functions of the rules language and on the earlier parts that it names.

--@ remainder_bounds
theorem remainder_bounds (x m : Int) : m ≥ 1 → (0 ≤ x % m ∧ x % m < m) ∧ (x < 0 ∨ x % m ≤ x) := by
  have := @Int.emod_nonneg x m
  have := @Int.emod_lt_of_pos x m
  have := @Int.emod_eq_of_lt x m
  omega

--@ remainder_small
theorem remainder_small (x m : Int) : 0 ≤ x ∧ x < m → x % m = x := by
  exact fun h => Int.emod_eq_of_lt h.1 h.2

--@ remainder_step
theorem remainder_step (x y m : Int) :
    m ≥ 1 ∧ (0 ≤ x - y ∧ x - y ≤ m) → y % m = x % m - (x - y) ∨ y % m = x % m - (x - y) + m := by
  intro h
  have := remainder_bounds x m h.1
  have := Int.emod_add_mul_ediv x m
  have unique q r := (@Int.ediv_emod_unique y m r q h.1).2
  by_cases x - y ≤ x % m
  · exact .inl (unique (x / m) _ (by omega)).2
  · exact .inr (unique (x / m - 1) _ (by rw [Int.mul_sub]; omega)).2

--@ remainder_same
theorem remainder_same (x y m : Int) :
    m ≥ 1 → (x % m = y % m ∧ (x - y) % m = 0) ∨ (¬ (x % m = y % m) ∧ (x - y) % m ≠ 0) := by
  have := @Int.emod_eq_emod_iff_emod_sub_eq_zero x m y
  omega

--@ quotient_remainder
theorem quotient_remainder (x m : Int) : m ≥ 1 → x = m * (x / m) + x % m := by
  exact fun _ => (Int.mul_ediv_add_emod x m).symm

--@ quotient_small
theorem quotient_small (x m : Int) : m ≥ 1 ∧ x ≥ 0 →
    (x < m ∧ x / m = 0) ∨
    (¬ (x < m) ∧ ((x < 2 * m ∧ x / m = 1) ∨ (¬ (x < 2 * m) ∧ x / m ≥ 2))) := by
  intro h
  have := @Int.le_ediv_iff_mul_le 0 x m h.1
  have := @Int.le_ediv_iff_mul_le 1 x m h.1
  have := @Int.le_ediv_iff_mul_le 2 x m h.1
  omega

--@ quotient_step
theorem quotient_step (x m j : Int) : m ≥ 1 → (x - m * j) / m = x / m - j := by
  exact fun _ => Int.sub_mul_ediv_left x j (by omega)

--@ quotient_apart
theorem quotient_apart (x y m : Int) : m ≥ 1 ∧ x + m ≤ y → x / m < y / m := by
  intro h
  have := Int.ediv_le_ediv h.1 (show x ≤ y - m * 1 by omega)
  have := quotient_step y m 1 h.1
  omega

--@ quotient_twice
theorem quotient_twice (x a b : Int) : a ≥ 1 ∧ b ≥ 1 → x / a / b = x / (a * b) := by
  exact fun _ => Int.ediv_ediv_of_nonneg (by omega)

--@ product_small
theorem product_small (j m : Int) : j ≥ 0 ∧ m ≥ 0 →
    (j = 0 ∧ j * m = 0) ∨ (¬ (j = 0) ∧ ((j = 1 ∧ j * m = m) ∨ (¬ (j = 1) ∧ j * m ≥ 2 * m))) := by
  intro h
  obtain rfl | rfl | l : j = 0 ∨ j = 1 ∨ 2 ≤ j := by omega
  · exact .inl ⟨rfl, Int.zero_mul m⟩
  · exact .inr ⟨by decide, .inl ⟨rfl, Int.one_mul m⟩⟩
  · exact .inr ⟨by omega, .inr ⟨by omega, Int.mul_le_mul_of_nonneg_right l h.2⟩⟩

--@ product_order
theorem product_order (a b m : Int) : m ≥ 0 ∧ a ≤ b → m * a ≤ m * b := by
  exact fun h => Int.mul_le_mul_of_nonneg_left h.2 h.1

--@ divides_itself
theorem divides_itself (n : Int) : n ≥ 1 → n % n = 0 := by
  exact fun _ => Int.emod_self

--@ cofactor_positive
theorem cofactor_positive {d n : Int} (h : 1 ≤ d ∧ 1 ≤ n) (divides : d ∣ n) :
    ∃ c, n = d * c ∧ 1 ≤ c ∧ (d = 1 ∧ c = n ∨ 2 ≤ d ∧ 2 * c ≤ n) ∧
      (c = 1 ∧ d = n ∨ 2 ≤ c ∧ 2 * d ≤ n) := by
  obtain ⟨c, rfl⟩ := divides
  have sizes {a b : Int} (f : 0 < a) (g : 0 < b) : a = 1 ∧ b = a * b ∨ 2 ≤ a ∧ 2 * b ≤ a * b :=
    if e : a = 1 then .inl ⟨e, by rw [e, Int.one_mul]⟩
    else .inr ⟨by omega, Int.mul_le_mul_of_nonneg_right (by omega) (Int.le_of_lt g)⟩
  have l : 0 < c := Int.pos_of_mul_pos_right h.2 h.1
  exact ⟨c, rfl, l, sizes h.1 l, Int.mul_comm c d ▸ sizes l h.1⟩

--@ divisor_half
theorem divisor_half (d n : Int) : d ≥ 1 ∧ n ≥ 1 ∧ n % d = 0 → d = n ∨ 2 * d ≤ n := by
  intro ⟨a, b, r⟩
  have ⟨c, _⟩ := cofactor_positive ⟨a, b⟩ (Int.dvd_of_emod_eq_zero r)
  omega

--@ divisor_chain
theorem divisor_chain (a d n : Int) : a ≥ 1 ∧ d ≥ 1 ∧ d % a = 0 ∧ n % d = 0 → n % a = 0 := by
  simp only [← Int.dvd_iff_emod_eq_zero]
  exact fun ⟨_, _, f, g⟩ => Int.dvd_trans f g

--@ divisor_difference
theorem divisor_difference (d n : Int) : d ≥ 1 ∧ n % d = 0 → (n - d) % d = 0 ∧ (n + d) % d = 0 := by
  simp

--@ cofactor
theorem cofactor (d n : Int) : d ≥ 1 ∧ n ≥ 1 ∧ n % d = 0 →
    n / d ≥ 1 ∧ n % (n / d) = 0 ∧ ((d = 1 ∧ n / d = n) ∨ (¬ (d = 1) ∧ 2 * (n / d) ≤ n)) := by
  intro ⟨a, b, r⟩
  obtain ⟨c, rfl, _⟩ := cofactor_positive ⟨a, b⟩ (Int.dvd_of_emod_eq_zero r)
  rw [Int.mul_ediv_cancel_left _ (by omega), Int.mul_emod_left]
  omega

--@ gcd_divides
theorem gcd_divides (a b : Int) :
    (a ≥ 1 ∧ b ≥ 0) ∨ (a ≥ 0 ∧ b ≥ 1) → gcdOf a b ≥ 1 ∧ a % gcdOf a b = 0 ∧ b % gcdOf a b = 0 := by
  simp only [gcdOf, ← Int.dvd_iff_emod_eq_zero]
  have := @Int.gcd_eq_zero_iff a b
  exact fun _ => ⟨by omega, Int.gcd_dvd_left .., Int.gcd_dvd_right ..⟩

--@ common_divisor
theorem common_divisor (d a b : Int) :
    d ≥ 2 ∧ a ≥ 0 ∧ b ≥ 0 ∧ a % d = 0 ∧ b % d = 0 → gcdOf a b ≠ 1 := by
  simp only [← Int.dvd_iff_emod_eq_zero]
  intro ⟨_, _, _, f, g⟩ e
  have := Int.le_of_dvd Int.one_pos (e ▸ Int.dvd_coe_gcd f g : d ∣ 1)
  omega

--@ smallerFirst
theorem smallerFirst {P : Int → Prop} (step : ∀ n, (∀ m, 0 ≤ m ∧ m < n → P m) → P n) (n : Int) :
    P n := by
  induction e : n.toNat using Nat.strongRecOn generalizing n with | _ k i
  exact step n fun m _ => i _ (by omega) m rfl

--@ enoughSteps
/-- A function that divides by at least 2 in each step needs only logarithmically many. -/
theorem enoughSteps (P : Int → Nat → Prop) (zero : ∀ x, x ≤ 1 → P x 0)
    (more : ∀ x k, (∀ b, 2 ≤ b → P (x / b) k) → P x (k + 1)) (x : Int) : P x x.toNat.log2 := by
  have small := @Nat.lt_log2_self x.toNat
  generalize x.toNat.log2 = k at small
  induction k generalizing x with
  | zero => exact zero x (by omega)
  | succ k i =>
    refine more x k fun b _ => i _ ?_
    rw [Nat.pow_succ] at small
    generalize 2 ^ (k + 1) = t at small
    have := @Int.mul_le_mul_of_nonneg_left 2 b t
    have := @Int.ediv_lt_of_lt_mul x t b
    omega

--@ le_squareRoot
theorem le_squareRoot {d x : Int} (h : 0 ≤ x) : d ≤ squareRoot x ↔ d ≤ 0 ∨ d * d ≤ x := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le h
  have bounds (k r : Nat) (h : r * r ≤ n ∧ n < (r + 2 ^ k) * (r + 2 ^ k)) :
      let s := (List.range k).foldr
        (fun i r => if (r + 2 ^ i) * (r + 2 ^ i) ≤ n then r + 2 ^ i else r) r
      s * s ≤ n ∧ n < (s + 1) * (s + 1) := by
    induction k generalizing r with
    | zero => exact h
    | succ k i =>
      rw [List.range_succ, List.foldr_append]
      rw [Nat.pow_succ, Nat.mul_two, ← Nat.add_assoc] at h
      refine i _ ?_
      by_cases c : (r + 2 ^ k) * (r + 2 ^ k) ≤ n <;>
        simp only [List.foldr, c, ite_true, ite_false, true_and] <;> omega
  obtain ⟨s, e, _, _⟩ : ∃ s : Nat, squareRoot n = s ∧ s * s ≤ n ∧ n < (s + 1) * (s + 1) := by
    refine ⟨_, rfl, bounds (n.log2 / 2 + 1) 0 ⟨Nat.zero_le n, ?_⟩⟩
    rw [Nat.zero_add, ← Nat.pow_add]
    exact Nat.lt_of_lt_of_le Nat.lt_log2_self (Nat.pow_le_pow_right (by omega) (by omega))
  by_cases z : d ≤ 0
  · omega
  obtain ⟨c, rfl⟩ := @Int.eq_ofNat_of_zero_le d (by omega)
  have := @Nat.mul_self_le_mul_self c s
  have := @Nat.mul_self_le_mul_self (s + 1) c
  omega

--@ trial_divisors
theorem trial_divisors {n : Int} (h : 2 ≤ n) (d : Int) :
    d ∈ fromTo 2 (squareRoot n) ↔ 2 ≤ d ∧ d * d ≤ n := by
  have := @le_squareRoot d n (by omega)
  simp only [fromTo, List.mem_map, List.mem_range]
  exact ⟨fun ⟨i, _⟩ => by omega, fun _ => ⟨(d - 2).toNat, by omega⟩⟩

--@ trial_finds
/-- A proper divisor or its partner is at most the root. -/
theorem trial_finds {n d : Int} (h : 2 ≤ d ∧ d < n) (divides : d ∣ n) :
    ∃ c ∈ fromTo 2 (squareRoot n), n % c = 0 ∧ c ≤ d := by
  obtain ⟨c, rfl, _⟩ := cofactor_positive (by omega) divides
  simp only [@trial_divisors (d * c) (by omega)]
  by_cases d ≤ c
  · exact ⟨d, ⟨h.1, product_order d c d (by omega)⟩, Int.mul_emod_right .., by omega⟩
  · exact ⟨c, ⟨by omega, Int.mul_le_mul_of_nonneg_right (by omega) (by omega)⟩,
      Int.mul_emod_left .., by omega⟩

--@ isPrime_divisors
theorem isPrime_divisors {p : Int} : IsPrime p ↔ 2 ≤ p ∧ ∀ d, 2 ≤ d → d ∣ p → p ≤ d := by
  refine and_congr_right fun h => ⟨fun prime d l divides => ?_, fun least d m r => ?_⟩
  · refine Int.not_lt.1 fun u => ?_
    have ⟨c, m, r, _⟩ := trial_finds ⟨l, u⟩ divides
    exact prime c m r
  · rw [trial_divisors h] at m
    have := least d m.1 (Int.dvd_of_emod_eq_zero r)
    have := product_order 2 d d
    omega

--@ prime_least
theorem prime_least (p : Int) : IsPrime p → p ≥ 2 := by
  exact And.left

--@ prime_divisor
theorem prime_divisor (d p : Int) : IsPrime p ∧ d ≥ 1 ∧ p % d = 0 → d = 1 ∨ d = p := by
  intro ⟨prime, _, r⟩
  have ⟨_, least⟩ := isPrime_divisors.1 prime
  have := (least d · (Int.dvd_of_emod_eq_zero r))
  have := Int.le_of_dvd (by omega) (Int.dvd_of_emod_eq_zero r)
  omega

--@ primes_equal
theorem primes_equal {p q : Int} (f : IsPrime p) (g : IsPrime q) (divides : p ∣ q) : p = q := by
  have := f.1
  have := prime_divisor p q ⟨g, by omega, Int.emod_eq_zero_of_dvd divides⟩
  omega

--@ prime_in_product
theorem prime_in_product {p a b : Int} (prime : IsPrime p) (h : p ∣ a * b) : p ∣ a ∨ p ∣ b := by
  have := prime.1
  have := @Int.gcd_eq_zero_iff p a
  rcases prime_divisor (p.gcd a) p ⟨prime, by omega, Int.emod_eq_zero_of_dvd (Int.gcd_dvd_left ..)⟩
    with e | e
  · rw [← Int.dvd_gcd_mul_iff_dvd_mul, e, Int.one_mul] at h
    exact .inr h
  · exact .inl (e ▸ Int.gcd_dvd_right p a)

--@ leastPrimeFactor_spec
theorem leastPrimeFactor_spec {n : Int} (h : 2 ≤ n) : 2 ≤ leastPrimeFactor n ∧
    leastPrimeFactor n ∣ n ∧ ∀ d, 2 ≤ d → d ∣ n → leastPrimeFactor n ≤ d := by
  unfold leastPrimeFactor
  cases e : List.find? _ _ with
  | none =>
    exact ⟨h, Int.dvd_refl n, (isPrime_divisors.1 ⟨h, by simpa using e⟩).2⟩
  | some p =>
    have divides : p ∣ n := Int.dvd_of_emod_eq_zero (by simpa using List.find?_some e)
    have := Int.le_of_dvd (by omega) divides
    simp only [fromTo, List.find?_map, Option.map_eq_some_iff, List.find?_range_eq_some] at e
    obtain ⟨i, ⟨_, _, first⟩, rfl⟩ := e
    refine ⟨by simp; omega, divides, fun d _ r => Int.not_lt.1 fun (l : d < 2 + i) => ?_⟩
    obtain ⟨j, rfl⟩ : ∃ j : Nat, d = 2 + j := ⟨(d - 2).toNat, by omega⟩
    simpa [Int.emod_eq_zero_of_dvd r] using first j (by omega)

--@ least_prime
theorem least_prime (n : Int) :
    n ≥ 2 → leastPrimeFactor n ≥ 2 ∧ IsPrime (leastPrimeFactor n) ∧ n % leastPrimeFactor n = 0 := by
  intro h
  have ⟨l, divides, least⟩ := leastPrimeFactor_spec h
  exact ⟨l, isPrime_divisors.2 ⟨l, fun d a b => least d a (Int.dvd_trans b divides)⟩,
    Int.emod_eq_zero_of_dvd divides⟩

--@ least_prime_least
theorem least_prime_least (d n : Int) : n ≥ 2 ∧ d ≥ 2 ∧ n % d = 0 → leastPrimeFactor n ≤ d := by
  exact fun ⟨h, l, r⟩ => (leastPrimeFactor_spec h).2.2 d l (Int.dvd_of_emod_eq_zero r)

--@ coprime_below
theorem coprime_below (k n : Int) : n ≥ 2 ∧ (1 ≤ k ∧ k < leastPrimeFactor n) → gcdOf k n = 1 := by
  intro h
  have ⟨l, a, _⟩ := gcd_divides k n (by omega)
  have := least_prime_least (gcdOf k n) n
  have := Int.le_of_dvd (by omega) (Int.dvd_of_emod_eq_zero a)
  omega

--@ least_prime_split
theorem least_prime_split {n : Int} (h : 2 ≤ n) : ∃ p c,
    leastPrimeFactor n = p ∧ n / p = c ∧ n = p * c ∧ IsPrime p ∧ 1 ≤ c ∧ c < n := by
  have ⟨_, prime, r⟩ := least_prime n h
  have ⟨c, e, _⟩ := cofactor_positive (by omega) (Int.dvd_of_emod_eq_zero r)
  exact ⟨_, c, rfl, Int.ediv_eq_of_eq_mul_right (by omega) e, e, prime, by omega⟩

--@ primeFactorsOf_step
theorem primeFactorsOf_step {n : Int} (h : 2 ≤ n) :
    primeFactorsOf n = leastPrimeFactor n :: primeFactorsOf (n / leastPrimeFactor n) := by
  have spare := enoughSteps (fun x k => ∀ j, k ≤ j → factorsWithin x j = factorsWithin x k)
    (fun x _ j _ => by cases j <;> simp [factorsWithin]; omega)
    fun x k i j l => by
      obtain ⟨j, rfl⟩ : ∃ c, j = c + 1 := ⟨j - 1, by omega⟩
      simp only [factorsWithin]
      split
      · rfl
      · rw [i _ (leastPrimeFactor_spec (by omega)).1 j (by omega)]
  rw [primeFactorsOf, ← spare n (n.toNat.log2 + (n / leastPrimeFactor n).toNat.log2 + 1) (by omega),
    factorsWithin, spare _ _ (by omega)]
  simp [primeFactorsOf, h]

--@ prime_not_one
theorem prime_not_one (n m : Int) : n ≥ 1 ∧ m ≥ 2 ∧ n % m ≠ 1 →
    primeFactorNotOne n m ≥ 2 ∧ IsPrime (primeFactorNotOne n m) ∧ n % primeFactorNotOne n m = 0 ∧
    primeFactorNotOne n m % m ≠ 1 := by
  induction n using smallerFirst with | _ n i
  intro ⟨_, l, r⟩
  have one : 1 % m = 1 := Int.emod_eq_of_lt (by omega) l
  have h : 2 ≤ n := Int.not_lt.1 fun _ => r (by rwa [show n = 1 by omega])
  obtain ⟨p, c, e, q, rfl, prime, _⟩ := least_prime_split h
  rw [primeFactorNotOne, primeFactorsOf_step h, e, q]
  by_cases z : p % m = 1
  · rw [Int.mul_emod, z, Int.one_mul, Int.emod_emod] at r
    have ⟨a, b, divides, d⟩ := i c (by omega) (by omega)
    rw [List.find?_cons_of_neg (by simpa)]
    exact ⟨a, b, divisor_chain _ c _ ⟨Int.le_of_lt a, by omega, divides, Int.mul_emod_left ..⟩, d⟩
  · rw [List.find?_cons_of_pos (by simpa)]
    exact ⟨prime.1, prime, Int.mul_emod_right .., z⟩

--@ prime_power_base
theorem prime_power_base (x p q : Int) :
    IsPrimePower x ∧ IsPrime p ∧ IsPrime q ∧ x % p = 0 ∧ x % q = 0 → p = q := by
  intro ⟨⟨h, e, _, power⟩, f, g, a, b⟩
  have base p (prime : IsPrime p) (e : Nat) (r : p ∣ leastPrimeFactor x ^ e) :
      p = leastPrimeFactor x := by
    induction e with
    | zero => exact absurd (Int.le_of_dvd Int.one_pos (Int.pow_zero _ ▸ r)) (Int.not_le.2 prime.1)
    | succ e i =>
      rw [Int.pow_succ] at r
      exact (prime_in_product prime r).elim i (primes_equal prime (least_prime x h).2.1)
  rw [← Int.dvd_iff_emod_eq_zero, ← power] at a b
  rw [base p f e a, base q g e b]

--@ prime_power_least
theorem prime_power_least (x : Int) : IsPrimePower x → x ≥ 2 := by
  exact And.left

--@ factor_count_prime
theorem factor_count_prime {p n : Int} (prime : IsPrime p) (h : 1 ≤ n) :
    primeFactorCount (p * n) = primeFactorCount n + 1 := by
  induction n using smallerFirst generalizing p with | _ n i
  have := prime.1
  have l : 2 ≤ p * n := by have := product_order 1 n p; omega
  have ⟨q, c, e, f, split, least, _⟩ := least_prime_split l
  have := least.1
  rw [primeFactorCount, primeFactorsOf_step l, e, f]
  show primeFactorCount c + 1 = _
  rcases prime_in_product least ⟨c, split⟩ with r | r
  · rw [primes_equal least prime r] at split
    rw [Int.eq_of_mul_eq_mul_left (by omega) split]
  · obtain ⟨k, rfl, u, _⟩ := cofactor_positive (by omega) r
    rw [Int.mul_left_comm] at split
    rw [← Int.eq_of_mul_eq_mul_left (by omega) split, i k (by omega) prime u,
      i k (by omega) least u]

--@ factor_count_small
theorem factor_count_small (n : Int) : n ≥ 1 →
    (n = 1 ∧ primeFactorCount n = 0) ∨
    (¬ (n = 1) ∧
    ((IsPrime n ∧ primeFactorCount n = 1) ∨ (¬ IsPrime n ∧ primeFactorCount n ≥ 2))) := by
  intro _
  by_cases z : n = 1
  · exact .inl ⟨z, z ▸ rfl⟩
  obtain ⟨p, c, -, -, rfl, prime, l, _⟩ := @least_prime_split n (by omega)
  refine .inr ⟨z, ?_⟩
  rw [factor_count_prime prime l]
  by_cases o : c = 1
  · exact .inl ⟨by simpa [o], by rw [o]; rfl⟩
  · refine .inr ⟨fun h => ?_, ?_⟩
    · have := prime_divisor c _ ⟨h, l, Int.mul_emod_left ..⟩
      omega
    · rw [primeFactorCount, primeFactorsOf_step (by omega), List.length_cons]
      omega

--@ factor_count_split
theorem factor_count_split (d n : Int) : d ≥ 1 ∧ n ≥ 1 ∧ n % d = 0 →
    primeFactorCount n = primeFactorCount d + primeFactorCount (n / d) := by
  intro ⟨h, l, r⟩
  obtain ⟨c, rfl, u, -⟩ := cofactor_positive ⟨h, l⟩ (Int.dvd_of_emod_eq_zero r)
  rw [Int.mul_ediv_cancel_left _ (by omega)]
  clear l r
  induction d using smallerFirst with | _ d i
  by_cases z : d = 1
  · rw [z, Int.one_mul]
    exact (Int.zero_add _).symm
  obtain ⟨p, k, -, -, rfl, prime, l, _⟩ := @least_prime_split d (by omega)
  rw [Int.mul_assoc, factor_count_prime prime (Int.mul_pos l u), factor_count_prime prime l,
    i k (by omega) l]
  omega

--@ factor_count_divisor
theorem factor_count_divisor (d n : Int) :
    (1 ≤ d ∧ d < n) ∧ n % d = 0 → primeFactorCount d < primeFactorCount n := by
  intro h
  have := factor_count_split d n (by omega)
  have := divisor_half d n (by omega)
  have := @Int.le_ediv_of_mul_le 2 n d (by omega) (by omega)
  rcases factor_count_small (n / d) (by omega) with _ | ⟨_, ⟨_, _⟩ | ⟨_, _⟩⟩ <;> omega

--@ two_prime_factors
theorem two_prime_factors (n d : Int) :
    n ≥ 1 ∧ primeFactorCount n ≥ 2 ∧
    d = leastPrimeFactor n * leastPrimeFactor (n / leastPrimeFactor n) →
    d ≥ 4 ∧ n % d = 0 ∧ primeFactorCount d = 2 := by
  intro ⟨_, two, e⟩
  have one : primeFactorCount 1 = 0 := rfl
  have large {x} (_ : 1 ≤ x) (h : 1 ≤ primeFactorCount x) : 2 ≤ x :=
    Int.not_lt.1 fun _ => by rw [show x = 1 by omega] at h; omega
  obtain ⟨p, c, a, b, rfl, f, l, _⟩ := @least_prime_split n (large ‹_› (by omega))
  rw [factor_count_prime f l] at two
  obtain ⟨q, k, g, -, rfl, s, _⟩ := least_prime_split (large l (by omega))
  have count := factor_count_prime s (Int.le_refl 1)
  rw [Int.mul_one] at count
  rw [e, a, b, g, factor_count_prime f (Int.le_of_lt s.1), ← Int.mul_assoc]
  exact ⟨Int.mul_le_mul f.1 s.1 (by omega) (Int.le_trans (by omega) f.1), Int.mul_emod_right ..,
    by omega⟩

--@ square_residues
theorem square_residues (x : Int) : IsSquare x → x ≥ 0 ∧ x % 3 ≤ 1 ∧ x % 4 ≤ 1 := by
  unfold IsSquare
  generalize squareRoot x = s
  rintro rfl
  rw [Int.mul_emod s s 3, Int.mul_emod s s 4]
  refine ⟨Int.natAbs_mul_self ▸ Int.natCast_nonneg _, ?_, ?_⟩
  · obtain h | h | h : s % 3 = 0 ∨ s % 3 = 1 ∨ s % 3 = 2 := by omega
    all_goals simp [h]
  · obtain h | h | h | h : s % 4 = 0 ∨ s % 4 = 1 ∨ s % 4 = 2 ∨ s % 4 = 3 := by omega
    all_goals simp [h]

--@ digitsInduction
theorem digitsInduction {n b : Int} (h : n ≥ 0 ∧ b ≥ 2) (P : Int → List Int → Prop)
    (one : ∀ d, 0 ≤ d ∧ d < b → P d [d])
    (more : ∀ q d l, 1 ≤ q ∧ 2 * q ≤ b * q ∧ b ≤ b * q → 0 ≤ d ∧ d < b → P q l →
      P (b * q + d) (l ++ [d])) : P n (digitsOf n b) := by
  refine enoughSteps (fun x k => 0 ≤ x → P x (digitsWithin b x k))
    (fun x _ _ => one x (by omega)) (fun x k i _ => ?_) n h.1
  rw [digitsWithin]
  split
  · exact one x (by omega)
  · have := @Int.le_ediv_of_mul_le 1 x b (by omega) (by omega)
    have := product_order 1 (x / b) b (by omega)
    have := more (x / b) (x % b) _ ⟨‹_›, Int.mul_le_mul_of_nonneg_right h.2 (by omega), by omega⟩
      (remainder_bounds x b (by omega)).1 (i b h.2 (by omega))
    rwa [Int.mul_ediv_add_emod] at this

--@ digit_bounds
theorem digit_bounds (d n b : Int) :
    n ≥ 0 ∧ b ≥ 2 ∧ d ∈ digitsOf n b → (0 ≤ d ∧ d < b) ∧ d ≤ n := by
  intro ⟨l, u, m⟩
  refine digitsInduction ⟨l, u⟩ (fun n l => d ∈ l → (0 ≤ d ∧ d < b) ∧ d ≤ n) ?_ ?_ m
  · simp only [List.mem_singleton]
    omega
  · intro q c l _ _ i m
    rcases List.mem_append.1 m with m | m
    · have := i m
      omega
    · have := List.mem_singleton.1 m
      omega

--@ last_digit
theorem last_digit (n b : Int) : n ≥ 0 ∧ b ≥ 2 → n % b ∈ digitsOf n b := by
  refine fun h => digitsInduction h (fun n l => n % b ∈ l) (fun d h => ?_) fun q d l _ h _ => ?_
  all_goals simp [Int.emod_eq_of_lt h.1 h.2]

--@ sumOf_append
theorem sumOf_append (l : List Int) (d : Int) : sumOf (l ++ [d]) = sumOf l + d := by
  simp [sumOf]

--@ digit_sum_residue
theorem digit_sum_residue (n b : Int) :
    n ≥ 0 ∧ b ≥ 2 → (n - sumOf (digitsOf n b)) % (b - 1) = 0 := by
  refine fun h => Int.emod_eq_zero_of_dvd (digitsInduction h (fun n l => b - 1 ∣ n - sumOf l)
    (by simp [sumOf]) fun q d l _ _ ⟨c, _⟩ => ⟨q + c, ?_⟩)
  rw [sumOf_append, Int.mul_add, Int.sub_mul b 1 q]
  omega

--@ digit_sum_bounds
theorem digit_sum_bounds (n b : Int) : n ≥ 0 ∧ b ≥ 2 →
    (n < b ∧ sumOf (digitsOf n b) = n) ∨
    (¬ (n < b) ∧ (1 ≤ sumOf (digitsOf n b) ∧ sumOf (digitsOf n b) < n)) := by
  refine fun h => digitsInduction h
    (fun n l => n < b ∧ sumOf l = n ∨ ¬ n < b ∧ 1 ≤ sumOf l ∧ sumOf l < n)
    (fun d h => .inl ⟨h.2, Int.zero_add d⟩) fun q d l _ _ _ => ?_
  rw [sumOf_append]
  omega

--@ isPower_exponent
theorem isPower_exponent {x b : Int} (h : 2 ≤ b) : IsPower x b ↔ ∃ e : Nat, b ^ e = x := by
  refine exists_congr fun e => and_iff_right_of_imp ?_
  rintro rfl
  obtain ⟨b, rfl⟩ := @Int.eq_ofNat_of_zero_le b (by omega)
  rw [List.mem_range, ← Int.natCast_pow, Int.toNat_natCast, Nat.lt_succ_iff,
    Nat.le_log2 (Nat.ne_of_gt (Nat.pow_pos (by omega)))]
  exact Nat.pow_le_pow_left (by omega) e

--@ power_one
theorem power_one (b : Int) : IsPower 1 b := ⟨0, by decide, Int.pow_zero b⟩

--@ power_positive
theorem power_positive {x b : Int} (h : 2 ≤ b) : IsPower x b → 1 ≤ x :=
  fun ⟨_, _, e⟩ => e ▸ Int.pow_pos (by omega)

--@ power_down
theorem power_down (x b : Int) :
    b ≥ 2 ∧ IsPower x b → x = 1 ∨ (x ≥ b ∧ x % b = 0 ∧ IsPower (x / b) b) := by
  rintro ⟨h, _ | e, -, rfl⟩
  · exact .inl (Int.pow_zero b)
  · rw [Int.pow_succ', Int.mul_ediv_cancel_left _ (by omega)]
    exact .inr ⟨Int.le_of_dvd (Int.mul_pos (by omega) (Int.pow_pos (by omega))) ⟨_, rfl⟩,
      Int.mul_emod_right .., (isPower_exponent h).2 ⟨e, rfl⟩⟩

--@ power_up
theorem power_up (x b : Int) : b ≥ 2 ∧ IsPower x b → IsPower (b * x) b := by
  exact fun ⟨h, e, _, p⟩ => (isPower_exponent h).2 ⟨e + 1, by rw [Int.pow_succ', p]⟩

--@ power_divides
theorem power_divides {x y b : Int} (h : 2 ≤ b) :
    IsPower x b → IsPower y b → x < y → b * x ∣ y := by
  rintro ⟨e, -, rfl⟩ ⟨f, -, rfl⟩ l
  have divides {e f : Nat} (l : e ≤ f) : b ^ e ∣ b ^ f :=
    ⟨b ^ (f - e), by rw [← Int.pow_add, Nat.add_sub_cancel' l]⟩
  rw [← Int.pow_succ']
  exact divides (Nat.not_le.1 fun u =>
    Int.not_le.2 l (Int.le_of_dvd (Int.pow_pos (by omega)) (divides u)))

--@ power_gap
theorem power_gap (x y b : Int) : b ≥ 2 ∧ IsPower x b ∧ IsPower y b ∧ x < y → b * x ≤ y := by
  exact fun ⟨h, f, g, l⟩ => Int.le_of_dvd (power_positive h g) (power_divides h f g l)

--@ power_coprime
theorem power_coprime (x b m : Int) : b ≥ 2 ∧ m ≥ 2 ∧ gcdOf m b = 1 ∧ IsPower x b → x % m ≠ 0 := by
  rintro ⟨_, _, (coprime : (m.gcd b : Int) = 1), e, -, rfl⟩
  rw [Ne, ← Int.dvd_iff_emod_eq_zero]
  induction e with
  | zero => exact Int.pow_zero b ▸ fun r => absurd (Int.le_of_dvd Int.one_pos r) (by omega)
  | succ e i => rwa [Int.pow_succ', ← Int.dvd_gcd_mul_iff_dvd_mul, coprime, Int.one_mul]

--@ power_residue_above
theorem power_residue_above (x b : Int) :
    b ≥ 2 ∧ IsPower x b → x % (b + 1) = 1 ∨ x % (b + 1) = b := by
  rintro ⟨_, e, -, rfl⟩
  have one : 1 % (b + 1) = 1 := Int.emod_eq_of_lt (by omega) (by omega)
  have same : b % (b + 1) = b := Int.emod_eq_of_lt (by omega) (by omega)
  induction e with
  | zero => exact .inl (by rwa [Int.pow_zero])
  | succ e i =>
    rw [Int.pow_succ, Int.mul_emod, same]
    rcases i with i | i
    · exact .inr (by rw [i, Int.one_mul, same])
    · rw [i, show b * b = 1 + (b + 1) * (b - 1) by grind, Int.add_mul_emod_self_left]
      exact .inl one

--@ power_residue_below
theorem power_residue_below (x b : Int) : b ≥ 2 ∧ IsPower x b → (x - 1) % (b - 1) = 0 := by
  rintro ⟨-, e, -, rfl⟩
  apply Int.emod_eq_zero_of_dvd
  induction e with
  | zero => simp
  | succ e i =>
    have ⟨c, _⟩ := i
    exact ⟨b ^ e + c, by rw [Int.pow_succ', Int.mul_add, Int.sub_mul]; omega⟩

--@ power_divisor
theorem power_divisor (d x b : Int) :
    IsPrime b ∧ IsPower x b ∧ d ≥ 1 ∧ x % d = 0 → IsPower d b := by
  rw [← Int.dvd_iff_emod_eq_zero]
  rintro ⟨prime, ⟨e, -, rfl⟩, l, r⟩
  have h := prime.1
  induction e generalizing d with
  | zero => exact @Int.eq_one_of_dvd_one d (by omega) (Int.pow_zero b ▸ r) ▸ power_one b
  | succ e i =>
    rw [Int.pow_succ'] at r
    have ⟨c, split⟩ := r
    rcases prime_in_product prime ⟨_, split.symm⟩ with f | ⟨k, rfl⟩
    · obtain ⟨k, rfl, u, -⟩ := cofactor_positive (by omega) f
      exact power_up k b ⟨h, i k u (Int.dvd_of_mul_dvd_mul_left (by omega) r)⟩
    · rw [Int.mul_left_comm] at split
      exact i d l ⟨k, Int.eq_of_mul_eq_mul_left (by omega) split⟩

--@ power_exponent_parity
theorem power_exponent_parity (x b : Int) : b ≥ 2 ∧ x ≥ 1 →
    (IsPower x b ∧ (IsPower x (b * b) ∨ IsPower (b * x) (b * b))) ∨
    (¬ IsPower x b ∧ (¬ IsPower x (b * b) ∧ ¬ IsPower (b * x) (b * b))) := by
  intro ⟨h, _⟩
  have square (e : Nat) : (b * b) ^ e = b ^ (e + e) := by rw [Int.mul_pow, Int.pow_add]
  have l : 2 ≤ b * b := by have := product_order 1 b b; omega
  simp only [isPower_exponent h, isPower_exponent l, square]
  by_cases p : ∃ e : Nat, b ^ e = x
  · refine .inl ⟨p, ?_⟩
    obtain ⟨e, rfl⟩ := p
    rw [← Int.pow_succ']
    by_cases e % 2 = 0
    · exact .inl ⟨e / 2, congrArg _ (by omega)⟩
    · exact .inr ⟨e / 2 + 1, congrArg _ (by omega)⟩
  · refine .inr ⟨p, fun ⟨_, e⟩ => p ⟨_, e⟩, fun ⟨e, q⟩ => ?_⟩
    generalize e + e = f at q
    cases f with
    | zero => have := product_order 1 x b; rw [Int.pow_zero] at q; omega
    | succ f => exact p ⟨f, Int.eq_of_mul_eq_mul_left (by omega) (Int.pow_succ' b f ▸ q)⟩

--@ power_raised
theorem power_raised (b j : Int) : b ≥ 2 ∧ j ≥ 0 → IsPower (toPower b j) b ∧ toPower b j > j := by
  intro ⟨h, l⟩
  obtain ⟨e, rfl⟩ := Int.eq_ofNat_of_zero_le l
  obtain ⟨c, rfl⟩ := @Int.eq_ofNat_of_zero_le b (by omega)
  exact ⟨(isPower_exponent h).2 ⟨e, rfl⟩, Int.ofNat_lt.2 (@Nat.lt_pow_self e c (by omega))⟩

--@ floor_power_bounds
theorem floor_power_bounds (n b : Int) :
    n ≥ 1 ∧ b ≥ 2 → IsPower (floorPower n b) b ∧ (floorPower n b ≤ n ∧ n < b * floorPower n b) := by
  intro ⟨l, h⟩
  simp only [floorPower, Int.not_le.2 (show 0 < n from l), ite_false]
  refine enoughSteps (fun x k => 1 ≤ x → IsPower (floorWithin b x k) b ∧
    floorWithin b x k ≤ x ∧ x < b * floorWithin b x k)
    (fun x _ l => ⟨power_one b, l, show x < b * 1 by omega⟩) (fun x k i l => ?_) n l
  rw [floorWithin]
  split
  · exact ⟨power_one b, by omega⟩
  · have ⟨p, below, above⟩ := i b h (Int.le_ediv_of_mul_le (by omega) (by omega))
    rw [Int.le_ediv_iff_mul_le (by omega), Int.mul_comm] at below
    rw [Int.ediv_lt_iff_lt_mul (by omega), Int.mul_comm] at above
    exact ⟨power_up _ b ⟨h, p⟩, below, above⟩

--@ powerPart_spec
theorem powerPart_spec {n b : Int} (h : n ≥ 1 ∧ b ≥ 2) :
    IsPower (powerPart n b) b ∧ powerPart n b ∣ n ∧ ¬ b * powerPart n b ∣ n := by
  simp only [powerPart, Int.not_le.2 (show 0 < n from h.1), ite_false]
  refine enoughSteps (fun x k => 1 ≤ x → IsPower (powerWithin b x k) b ∧
    powerWithin b x k ∣ x ∧ ¬ b * powerWithin b x k ∣ x) (fun x _ l => ?_) (fun x k i l => ?_) n h.1
  · exact ⟨power_one b, Int.one_dvd x, fun r : b * 1 ∣ x => absurd (Int.le_of_dvd l r) (by omega)⟩
  simp only [powerWithin, ← Int.dvd_iff_emod_eq_zero]
  split
  next r =>
    have ⟨p, i⟩ := i b h.2 (Int.le_ediv_of_mul_le (by omega) (by have := Int.le_of_dvd l r; omega))
    rw [Int.dvd_ediv_iff_mul_dvd r, Int.dvd_ediv_iff_mul_dvd r] at i
    exact ⟨power_up _ b ⟨h.2, p⟩, i⟩
  next r => exact ⟨power_one b, Int.one_dvd x, by rwa [Int.mul_one]⟩

--@ le_powerPart
theorem le_powerPart {n b t : Int} (h : n ≥ 1 ∧ b ≥ 2) (p : IsPower t b) (r : t ∣ n) :
    t ≤ powerPart n b :=
  have ⟨q, _, most⟩ := powerPart_spec h
  Int.not_lt.1 fun l => most (Int.dvd_trans (power_divides h.2 q p l) r)

--@ powerPart_unique
theorem powerPart_unique {n b t : Int} (h : n ≥ 1 ∧ b ≥ 2) (p : IsPower t b) (r : t ∣ n)
    (most : ¬ b * t ∣ n) : powerPart n b = t :=
  have ⟨q, s, _⟩ := powerPart_spec h
  Int.le_antisymm (Int.not_lt.1 fun l => most (Int.dvd_trans (power_divides h.2 p q l) s))
    (le_powerPart h p r)

--@ part_is_power
theorem part_is_power (n b : Int) :
    n ≥ 1 ∧ b ≥ 2 → IsPower (powerPart n b) b ∧ (1 ≤ powerPart n b ∧ powerPart n b ≤ n) := by
  intro h
  have ⟨p, r, _⟩ := powerPart_spec h
  exact ⟨p, power_positive h.2 p, Int.le_of_dvd h.1 r⟩

--@ part_step
theorem part_step (n b : Int) : n ≥ 1 ∧ b ≥ 2 →
    (n % b = 0 ∧ powerPart n b = b * powerPart (n / b) b) ∨
    (¬ (n % b = 0) ∧ powerPart n b = 1) := by
  intro h
  rw [← Int.dvd_iff_emod_eq_zero]
  by_cases r : b ∣ n
  · have := Int.le_of_dvd h.1 r
    have ⟨p, s, most⟩ :=
      @powerPart_spec (n / b) b ⟨Int.le_ediv_of_mul_le (by omega) (by omega), h.2⟩
    rw [Int.dvd_ediv_iff_mul_dvd r] at s most
    exact .inl ⟨r, powerPart_unique h (power_up _ b ⟨h.2, p⟩) s most⟩
  · exact .inr ⟨r, powerPart_unique h (power_one b) (Int.one_dvd n) (by rwa [Int.mul_one])⟩

--@ part_of_power
theorem part_of_power (n b : Int) :
    n ≥ 1 ∧ b ≥ 2 → (IsPower n b ∧ powerPart n b = n) ∨ (¬ IsPower n b ∧ powerPart n b < n) := by
  intro h
  have ⟨q, _, l⟩ := part_is_power n b h
  by_cases p : IsPower n b
  · exact .inl ⟨p, Int.le_antisymm l (le_powerPart h p (Int.dvd_refl n))⟩
  · exact .inr ⟨p, Int.lt_iff_le_and_ne.2 ⟨l, fun e => p (e ▸ q)⟩⟩

--@ odd_cofactor
theorem odd_cofactor {n : Int} (h : 1 ≤ n) : ∃ t q, powerPart n 2 = t ∧ n = t * q ∧ IsPower t 2 ∧
    1 ≤ t ∧ 1 ≤ q ∧ q % 2 = 1 := by
  have ⟨p, r, most⟩ := @powerPart_spec n 2 (by omega)
  generalize powerPart n 2 = t at *
  have l := power_positive (by omega) p
  obtain ⟨q, rfl, u, -⟩ := cofactor_positive ⟨l, h⟩ r
  rw [Int.mul_comm 2, Int.mul_dvd_mul_iff_left (by omega)] at most
  exact ⟨t, q, rfl, rfl, p, by omega⟩

--@ even_cofactor
theorem even_cofactor {t q : Int} (p : IsPower t 2) (h : 1 ≤ t * q) (even : 2 ∣ q) :
    2 * t ≤ powerPart (t * q) 2 :=
  le_powerPart (by omega) (power_up t 2 ⟨by omega, p⟩)
    (Int.mul_comm t 2 ▸ Int.mul_dvd_mul_left t even)

--@ part_equal
theorem part_equal (x y : Int) :
    x ≥ 1 ∧ y ≥ 1 ∧ powerPart x 2 = powerPart y 2 → powerPart (x + y) 2 ≥ 2 * powerPart x 2 := by
  intro ⟨f, g, same⟩
  obtain ⟨t, q, e, rfl, p, _⟩ := odd_cofactor f
  obtain ⟨u, r, d, rfl, -, _⟩ := odd_cofactor g
  obtain rfl : t = u := by omega
  rw [e, ← Int.mul_add]
  exact even_cofactor p (by rw [Int.mul_add]; omega) (by omega)

--@ part_unequal
theorem part_unequal (k n b : Int) : b ≥ 2 ∧ (1 ≤ k ∧ k < n) ∧ powerPart k b < powerPart n b →
    powerPart (n - k) b = powerPart k b := by
  intro ⟨h, _, l⟩
  have ⟨p, r, most⟩ := @powerPart_spec k b (by omega)
  have ⟨q, s, _⟩ := @powerPart_spec n b (by omega)
  have s := Int.dvd_trans (power_divides h p q l) s
  exact powerPart_unique (by omega) p (Int.dvd_sub (Int.dvd_trans (Int.dvd_mul_left ..) s) r)
    fun t => most (by simpa only [Int.sub_sub_self] using Int.dvd_sub s t)

--@ part_below
theorem part_below (k n b : Int) :
    b ≥ 2 ∧ n ≥ 1 ∧ (1 ≤ k ∧ k < powerPart n b) → powerPart (n - k) b ≤ k := by
  intro h
  have := (part_is_power k b (by omega)).2
  have := (part_is_power n b (by omega)).2
  have := part_unequal k n b
  omega

--@ part_removed
theorem part_removed (n : Int) :
    n ≥ 1 ∧ powerPart n 2 < n → powerPart (n - powerPart n 2) 2 ≥ 2 * powerPart n 2 := by
  intro ⟨h, _⟩
  obtain ⟨t, q, e, rfl, p, _⟩ := odd_cofactor h
  have := @even_cofactor t (q - 1) p
  rw [Int.mul_sub, Int.mul_one] at this
  rw [e]
  omega

--@ oddPart_spec
theorem oddPart_spec {n : Int} (h : 1 ≤ n) : ∃ t q, oddPart n = q ∧ n = t * q ∧ powerPart n 2 = t ∧
    IsPower t 2 ∧ 1 ≤ t ∧ 1 ≤ q ∧ q % 2 = 1 :=
  have ⟨t, q, e, split, p, more⟩ := odd_cofactor h
  ⟨t, q, Int.ediv_eq_of_eq_mul_right (by omega) (e ▸ split), split, e, p, more⟩

--@ odd_part_divides
theorem odd_part_divides (n : Int) :
    n ≥ 1 → oddPart n ≥ 1 ∧ oddPart n % 2 = 1 ∧ n % oddPart n = 0 := by
  intro h
  obtain ⟨t, q, e, rfl, -, -, _, l, odd⟩ := oddPart_spec h
  rw [e]
  exact ⟨l, odd, Int.mul_emod_left ..⟩

--@ odd_part_one
theorem odd_part_one (n : Int) :
    n ≥ 1 → (IsPower n 2 ∧ oddPart n = 1) ∨ (¬ IsPower n 2 ∧ oddPart n ≥ 3) := by
  intro h
  obtain ⟨t, q, e, rfl, f, -, _⟩ := oddPart_spec h
  have := product_small q t
  have := Int.mul_comm q t
  exact (part_of_power (t * q) 2 (by omega)).imp (.imp_right (by omega)) (.imp_right (by omega))

--@ odd_part_apart
theorem odd_part_apart (x y : Int) : (1 ≤ x ∧ x < y) ∧ oddPart x = oddPart y → 2 * x ≤ y := by
  intro ⟨⟨h, l⟩, same⟩
  obtain ⟨t, q, e, rfl, -, p, _⟩ := oddPart_spec h
  obtain ⟨u, r, f, rfl, -, s, _⟩ := @oddPart_spec y (by omega)
  obtain rfl : q = r := by omega
  rw [← Int.mul_assoc]
  exact Int.mul_le_mul_of_nonneg_right
    (power_gap t u 2 ⟨by omega, p, s, Int.lt_of_mul_lt_mul_right l (by omega)⟩) (by omega)

--@ odd_part_reached
theorem odd_part_reached (q n t : Int) :
    (1 ≤ q ∧ q ≤ n) ∧ q % 2 = 1 ∧ t = q * floorPower (n / q) 2 →
    oddPart t = q ∧ (t ≤ n ∧ n < 2 * t) := by
  rintro ⟨⟨h, _⟩, _, rfl⟩
  have ⟨p, below, above⟩ :=
    floor_power_bounds (n / q) 2 ⟨Int.le_ediv_of_mul_le h (by omega), by omega⟩
  generalize floorPower (n / q) 2 = f at *
  have l := power_positive (by omega) p
  rw [Int.le_ediv_iff_mul_le h] at below
  rw [Int.ediv_lt_iff_lt_mul h, Int.mul_assoc] at above
  rw [Int.mul_comm q, oddPart, powerPart_unique ⟨Int.mul_pos l h, by omega⟩ p ⟨q, rfl⟩
    (by rw [Int.mul_comm 2, Int.mul_dvd_mul_iff_left (by omega)]; omega)]
  exact ⟨Int.mul_ediv_cancel_left _ (by omega), below, above⟩

--@ xorOf_natural
theorem xorOf_natural (a b : Nat) : xorOf a b = (a ^^^ b : Nat) := rfl

--@ xorOf_nonneg
theorem xorOf_nonneg (a b : Int) : 0 ≤ xorOf a b := Int.natCast_nonneg _

--@ xorOf_comm
theorem xorOf_comm (a b : Int) : xorOf a b = xorOf b a := congrArg Nat.cast (Nat.xor_comm ..)

--@ xorOf_assoc
theorem xorOf_assoc (a b c : Int) : xorOf (xorOf a b) c = xorOf a (xorOf b c) :=
  congrArg Nat.cast (Nat.xor_assoc ..)

--@ xorOf_self
theorem xorOf_self (a : Int) : xorOf a a = 0 := congrArg Nat.cast (Nat.xor_self _)

--@ xorOf_zero
theorem xorOf_zero {a : Int} (h : 0 ≤ a) : xorOf a 0 = a :=
  (congrArg Nat.cast (Nat.xor_zero _)).trans (Int.toNat_of_nonneg h)

--@ xorOf_cancel
theorem xorOf_cancel {a : Int} (h : 0 ≤ a) (b : Int) : xorOf (xorOf a b) b = a := by
  rw [xorOf_assoc, xorOf_self, xorOf_zero h]

--@ nim_sum
/-- The binary digit of `n` at place `i`. In a nim-sum these add modulo 2. -/
def binaryDigit (i n : Nat) : Fin 2 := if n.testBit i then 1 else 0

theorem binaryDigit_xor (i : Nat) (a b : Int) :
    binaryDigit i (xorOf a b).toNat = binaryDigit i a.toNat + binaryDigit i b.toNat := by
  simp only [binaryDigit, xorOf, Int.toNat_natCast, Nat.testBit_xor]
  cases a.toNat.testBit i <;> cases b.toNat.testBit i <;> rfl

theorem binaryDigit_zero (i : Nat) : binaryDigit i 0 = 0 := by simp [binaryDigit]

theorem binaryDigit_number (i n : Nat) (_ : 0 < n) : binaryDigit i n =
    if i = 0 then (if n % 2 = 1 then 1 else 0) else binaryDigit (i - 1) (n / 2) := by
  cases i <;> simp [binaryDigit, Nat.testBit_succ]

theorem binaryDigit_ext {a b : Int} (f : 0 ≤ a) (g : 0 ≤ b)
    (h : ∀ i, binaryDigit i a.toNat = binaryDigit i b.toNat) : a = b := by
  have : a.toNat = b.toNat := Nat.eq_of_testBit_eq fun i => by
    have := h i
    revert this
    unfold binaryDigit
    cases a.toNat.testBit i <;> cases b.toNat.testBit i <;> decide
  omega

/-- Proves an equation between nim-sums, place by place, from the equations that follow it.
A side that is not itself a nim-sum must be at least 0 by linear arithmetic. -/
macro "nim_sum" given:(colGt term:max)* : tactic => do
  let uses ← given.mapM fun h =>
    `(tactic| (have := congrArg (fun a : Int => binaryDigit i a.toNat) $h; revert this))
  `(tactic| (
    refine binaryDigit_ext (by first | exact xorOf_nonneg .. | omega)
      (by first | exact xorOf_nonneg .. | omega) fun i => ?_
    (skip; $[$uses];*)
    simp only [binaryDigit_xor, binaryDigit_zero, binaryDigit_number, Int.reduceToNat,
      Nat.reduceLT, Nat.reduceDiv] <;> grind only))

--@ xor_same
theorem xor_same {a s : Nat} (h : a ^^^ s = a) : s = 0 := by
  simpa [← Nat.xor_assoc] using congrArg (a ^^^ ·) h

--@ xor_halves
theorem xor_halves (a b : Nat) : a ^^^ b = 2 * (a / 2 ^^^ b / 2) + (a + b) % 2 := by
  have := @Nat.xor_div_two a b
  have := @Nat.xor_mod_two_pow a b 1
  have last : ∀ x < 2, ∀ y < 2, x ^^^ y = (x + y) % 2 := by decide
  rw [Nat.pow_one, last (a % 2) (by omega) (b % 2) (by omega)] at this
  omega

--@ xor_zero
theorem xor_zero (a b : Int) :
    a ≥ 0 ∧ b ≥ 0 → (a = b ∧ xorOf a b = 0) ∨ (¬ (a = b) ∧ xorOf a b ≥ 1) := by
  intro ⟨f, g⟩
  by_cases e : a = b
  · exact .inl ⟨e, e ▸ xorOf_self a⟩
  · refine .inr ⟨e, Int.lt_iff_le_and_ne.2 ⟨xorOf_nonneg a b, fun z => e ?_⟩⟩
    rw [← xorOf_cancel f b, ← z, xorOf_comm, xorOf_zero g]

--@ xor_leading
theorem xor_leading (a b s : Int) :
    a ≥ 0 ∧ b ≥ 0 ∧ s ≥ 0 ∧ xorOf (xorOf a b) s < xorOf a b → xorOf a s < a ∨ xorOf b s < b := by
  intro ⟨f, g, h, l⟩
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le f
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le g
  obtain ⟨s, rfl⟩ := Int.eq_ofNat_of_zero_le h
  simp only [xorOf_natural, Int.ofNat_lt] at l ⊢
  clear f g h
  induction s using Nat.strongRecOn generalizing a b with | _ s i
  rw [xor_halves, Nat.xor_div_two] at l
  have := xor_halves a b
  rw [xor_halves a s, xor_halves b s]
  by_cases z : s / 2 = 0
  · simp only [z, Nat.xor_zero] at l ⊢
    omega
  · have := mt (@xor_same (a / 2 ^^^ b / 2) _) z
    have := i (s / 2) (by omega) (a / 2) (b / 2) (by omega)
    omega

--@ xor_small
theorem xor_small (a b : Int) : a ≥ 0 ∧ (0 ≤ b ∧ b ≤ 1) →
    xorOf a b = (if b = 0 then a else if a % 2 = 0 then a + 1 else a - 1) := by
  intro ⟨f, g, _⟩
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le f
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le g
  rw [xorOf_natural, xor_halves, show b / 2 = 0 by omega, Nat.xor_zero]
  omega

--@ xor_carries
theorem xor_carries (a b : Int) : a ≥ 0 ∧ b ≥ 0 →
    xorOf a b ≤ a + b ∧ (a + b - xorOf a b) % 4 = (if a % 2 = 1 ∧ b % 2 = 1 then 2 else 0) := by
  intro ⟨f, g⟩
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le f
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le g
  have carries (x y : Nat) : ∃ c, x + y = (x ^^^ y) + 2 * c := by
    induction x using Nat.strongRecOn generalizing y with | _ x i
    by_cases z : x = 0
    · exact ⟨0, by simp [z]⟩
    have ⟨c, _⟩ := i (x / 2) (by omega) (y / 2)
    exact ⟨2 * c + (x % 2 + y % 2) / 2, by rw [xor_halves]; omega⟩
  have ⟨c, _⟩ := carries (a / 2) (b / 2)
  rw [xorOf_natural, xor_halves]
  omega

--@ fibonacciAt
/-- The sequence 1, 1, 2, 3, 5, … -/
def fibonacciAt : Nat → Int
  | 0 | 1 => 1
  | k + 2 => fibonacciAt k + fibonacciAt (k + 1)

theorem fibonacciAt_step (k : Nat) : 1 ≤ fibonacciAt k ∧ fibonacciAt k ≤ fibonacciAt (k + 1) ∧
    fibonacciAt (k + 1) ≤ 2 * fibonacciAt k ∧
    fibonacciAt (k + 1 + 1) = fibonacciAt k + fibonacciAt (k + 1) := by
  induction k with
  | zero => decide
  | succ k i => exact ⟨by omega, by omega, by omega, rfl⟩

theorem fibonacciAt_le {j k : Nat} (h : j ≤ k) : fibonacciAt j ≤ fibonacciAt k := by
  induction h with
  | refl => exact Int.le_refl _
  | step _ i => exact Int.le_trans i (fibonacciAt_step _).2.1

theorem fibonacciAt_large (n : Int) : n < fibonacciAt (2 * n.toNat.log2 + 2 + 1) := by
  refine enoughSteps (fun x k => x < fibonacciAt (2 * k + 2 + 1))
    (fun x _ => show x < 3 by omega) (fun x k i => ?_) n
  have := i 2 (by omega)
  have := fibonacciAt_step (2 * k + 2 + 1)
  show x < fibonacciAt (2 * k + 2 + 1 + 1 + 1)
  omega

theorem fibonacciAt_list (j k : Nat) :
    fibonacciFrom (fibonacciAt j) (fibonacciAt (j + 1)) k = (List.range' j k).map fibonacciAt := by
  induction k generalizing j with
  | zero => rfl
  | succ k i => exact congrArg (_ :: ·) (i (j + 1))

--@ fibonacciPart_step
/-- Taking away the greatest term leaves the last one as it is. -/
theorem fibonacciPart_step (k : Nat) (r : Int) (h : 0 ≤ r ∧ r < fibonacciAt k) :
    fibonacciPart (fibonacciAt (k + 1) + r) =
      if r = 0 then fibonacciAt (k + 1) else fibonacciPart r := by
  obtain ⟨F, whole, zero, step⟩ : ∃ F : Nat → Int → Int → Int,
      (∀ n, fibonacciPart n = F (2 * n.toNat.log2 + 2) n 0) ∧ (∀ n t, F 0 n t = t) ∧
      ∀ k n t, F (k + 1) n t = if fibonacciAt (k + 1) ≤ n
        then F k (n - fibonacciAt (k + 1)) (fibonacciAt (k + 1)) else F k n t := by
    refine ⟨fun k n t => ((fibonacciFrom (fibonacciAt 1) (fibonacciAt (1 + 1)) k).foldr
      (fun f (r, t) => if f ≤ r then (r - f, f) else (r, t)) (n, t)).2,
      fun _ => rfl, fun _ _ => rfl, fun k n t => ?_⟩
    simp only [fibonacciAt_list, List.range'_1_concat, List.map_append, List.foldr_append,
      List.map, List.foldr, Nat.add_comm 1 k]
    by_cases c : fibonacciAt (k + 1) ≤ n <;> simp only [c, ite_true, ite_false]
  have spare k j n (h : n < fibonacciAt (k + 1)) : F (k + j) n 0 = F k n 0 := by
    induction j with
    | zero => rfl
    | succ j i =>
      have := @fibonacciAt_le (k + 1) (k + j + 1) (by omega)
      rw [← Nat.add_assoc, step]
      omega
  have enough k n (h : n < fibonacciAt (k + 1)) : fibonacciPart n = F k n 0 := by
    rw [whole, ← spare _ k n (fibonacciAt_large n), Nat.add_comm, spare k _ n h]
  have forget k t (l : r < fibonacciAt (k + 1)) : F k r t = if r = 0 then t else F k r 0 := by
    induction k with
    | zero => simp [zero, show r = 0 by have : r < 1 := l; omega]
    | succ k i =>
      have := (fibonacciAt_step (k + 1)).1
      rw [step, step]
      omega
  have := fibonacciAt_step k
  rw [enough (k + 1) _ (by omega), step, enough k r (by omega), ← forget k _ (by omega),
    show fibonacciAt (k + 1) + r - fibonacciAt (k + 1) = r by omega]
  omega

--@ fibonacciPart_term
theorem fibonacciPart_term (k : Nat) : fibonacciPart (fibonacciAt k) = fibonacciAt k := by
  cases k with
  | zero => decide
  | succ k => simpa using fibonacciPart_step k 0 ⟨Int.le_refl 0, (fibonacciAt_step k).1⟩

--@ fibonacciPart_rest
theorem fibonacciPart_rest (k : Nat) (r : Int) (h : 1 ≤ r ∧ r < fibonacciAt k) :
    fibonacciPart (fibonacciAt (k + 1) + r) = fibonacciPart r := by
  have := fibonacciPart_step k r (by omega)
  omega

--@ fibonacciInduction
/-- A positive number is a term, or a term and a rest that is less than the term before. -/
theorem fibonacciInduction (P : Int → Prop)
    (term : ∀ k, (∀ m, 1 ≤ m ∧ m < fibonacciAt (k + 1) → P m) → P (fibonacciAt (k + 1)))
    (more : ∀ k r, 1 ≤ r ∧ r < fibonacciAt k → P r → P (fibonacciAt (k + 1) + r))
    (n : Int) (h : 1 ≤ n) : P n := by
  have large := fibonacciAt_large n
  generalize 2 * n.toNat.log2 + 2 = k at large
  induction k generalizing n with
  | zero => exact absurd h (Int.not_le.2 large)
  | succ k i =>
    have := fibonacciAt_step k
    obtain ⟨r, rfl⟩ : ∃ r, n = fibonacciAt (k + 1) + r := ⟨n - fibonacciAt (k + 1), by omega⟩
    rcases Int.lt_trichotomy r 0 with l | rfl | l
    · exact i _ h (by omega)
    · exact (Int.add_zero _).symm ▸ term k fun m h => i m h.1 h.2
    · exact more k r (by omega) (i r l (by omega))

--@ fibonacciPart_bounds
theorem fibonacciPart_bounds (n : Int) : 1 ≤ n →
    1 ≤ fibonacciPart n ∧ fibonacciPart n ≤ n ∧ (fibonacciPart n = n → ∃ k, fibonacciAt k = n) := by
  refine fibonacciInduction (fun n => 1 ≤ fibonacciPart n ∧ fibonacciPart n ≤ n ∧
    (fibonacciPart n = n → ∃ k, fibonacciAt k = n)) (fun k _ => ?_) (fun k r h ⟨_, _, _⟩ => ?_) n
  · rw [fibonacciPart_term]
    exact ⟨(fibonacciAt_step _).1, Int.le_refl _, fun _ => ⟨_, rfl⟩⟩
  · have := (fibonacciAt_step (k + 1)).1
    rw [fibonacciPart_rest k r h]
    exact ⟨by omega, by omega, fun _ => by omega⟩

--@ fibonacci_whole
theorem fibonacci_whole (n : Int) : n ≥ 1 →
    (IsFibonacci n ∧ fibonacciPart n = n) ∨
    (¬ IsFibonacci n ∧ (1 ≤ fibonacciPart n ∧ fibonacciPart n < n)) := by
  intro h
  have ⟨_, _, term⟩ := fibonacciPart_bounds n h
  have listed : IsFibonacci n ↔ n ∈ 0 ::
      fibonacciFrom (fibonacciAt 0) (fibonacciAt (0 + 1)) (2 * n.toNat.log2 + 2 + 1) := .rfl
  rw [fibonacciAt_list, List.mem_cons, List.mem_map] at listed
  by_cases f : IsFibonacci n
  · obtain _ | ⟨k, -, rfl⟩ := listed.1 f
    · omega
    · exact .inl ⟨f, fibonacciPart_term k⟩
  · refine .inr ⟨f, ‹_›, Int.lt_iff_le_and_ne.2 ⟨‹_›, fun e => f (listed.2 (.inr ?_))⟩⟩
    have ⟨k, e⟩ := term e
    have := fibonacciAt_large n
    have := @fibonacciAt_le (2 * n.toNat.log2 + 2 + 1) k
    exact ⟨k, List.mem_range'_1.2 (by omega), e⟩

--@ fibonacci_removed
theorem fibonacci_removed (n : Int) :
    n ≥ 1 ∧ fibonacciPart n < n → fibonacciPart (n - fibonacciPart n) > 2 * fibonacciPart n := by
  refine fun h => fibonacciInduction
    (fun n => fibonacciPart n < n → fibonacciPart (n - fibonacciPart n) > 2 * fibonacciPart n)
    (fun k _ => by rw [fibonacciPart_term]; omega) (fun k r h i _ => ?_) n h.1 h.2
  have ⟨_, _, term⟩ := fibonacciPart_bounds r h.1
  rw [fibonacciPart_rest k r h, Int.add_sub_assoc]
  by_cases e : fibonacciPart r = r
  · obtain ⟨j, rfl⟩ := term e
    rw [e, Int.sub_self, Int.add_zero, fibonacciPart_term]
    have := @fibonacciAt_le k j
    obtain ⟨k, rfl⟩ : ∃ c, k = c + 1 := ⟨k - 1, by omega⟩
    have := @fibonacciAt_le j k (by omega)
    have := fibonacciAt_step k
    omega
  · rw [fibonacciPart_rest k _ (by omega)]
    exact i (by omega)

--@ fibonacci_below
theorem fibonacci_below (k n : Int) :
    n ≥ 1 ∧ (1 ≤ k ∧ k < fibonacciPart n) → fibonacciPart (n - k) ≤ 2 * k := by
  refine fun h => fibonacciInduction
    (fun n => 1 ≤ k ∧ k < fibonacciPart n → fibonacciPart (n - k) ≤ 2 * k)
    (fun j i l => ?_) (fun j r h i l => ?_) n h.1 h.2
  · rw [fibonacciPart_term] at l
    cases j with
    | zero => exact absurd l.1 (Int.not_le.2 l.2)
    | succ j =>
      have ⟨_, _, _, e⟩ := fibonacciAt_step j
      by_cases k < fibonacciAt j
      · rw [e, Int.add_comm, Int.add_sub_assoc, fibonacciPart_rest j _ (by omega)]
        exact i _ (by omega) (by rw [fibonacciPart_term]; omega)
      · have := (fibonacciPart_bounds (fibonacciAt (j + 1 + 1) - k) (by omega)).2.1
        omega
  · have := (fibonacciPart_bounds r h.1).2.1
    rw [fibonacciPart_rest j r h] at l
    rw [Int.add_sub_assoc, fibonacciPart_rest j _ (by omega)]
    exact i l

--@ le_golden
theorem le_golden (x y : Int) (h : 0 ≤ x ∧ 0 ≤ y) :
    y ≤ goldenMultiple x ↔ y * y ≤ x * y + x * x := by
  have := product_small y y
  unfold goldenMultiple
  split
  · obtain rfl : x = 0 := by omega
    omega
  have root := @le_squareRoot (2 * y - x) (5 * x * x) (Int.mul_nonneg (by omega) h.1)
  have : (2 * y - x) * (2 * y - x) + 4 * (x * y + x * x) = 4 * (y * y) + 5 * x * x := by
    clear root this
    grind only
  have := Int.mul_nonneg h.1 h.1
  have := @Int.mul_le_mul_of_nonneg_right y x y
  omega

--@ golden_irrational
/-- A solution `x, y` would give the smaller one `y - x, x`. -/
theorem golden_irrational (x y : Int) (h : 1 ≤ x ∧ 0 ≤ y) : y * y ≠ x * y + x * x := by
  induction y using smallerFirst generalizing x with | _ y i
  intro e
  have := Int.mul_pos h.1 h.1
  have := @Int.mul_le_mul_of_nonneg_right y x y
  refine i x (by omega) (y - x) (by omega) ?_
  simp only [Int.sub_mul, Int.mul_sub, Int.mul_comm y x]
  omega

--@ golden_bounds
theorem golden_bounds (x : Int) : x ≥ 0 →
    (x = 0 ∧ goldenMultiple x = 0) ∨
    (¬ (x = 0) ∧ (x ≤ goldenMultiple x ∧ goldenMultiple x < 2 * x)) := by
  intro h
  by_cases z : x = 0
  · exact .inl ⟨z, by rw [z]; rfl⟩
  have := le_golden x x (by omega)
  have twice := le_golden x (2 * x) (by omega)
  simp only [Int.mul_assoc, Int.mul_left_comm x 2] at twice
  have := @Int.mul_pos x x
  omega

--@ golden_increasing
theorem golden_increasing (x y : Int) : 0 ≤ x ∧ x < y → goldenMultiple x < goldenMultiple y := by
  intro h
  have := golden_bounds x h.1
  have below := (le_golden x (goldenMultiple x) (by omega)).1 (Int.le_refl _)
  generalize goldenMultiple x = a at *
  refine (le_golden y (a + 1) (by omega)).2 ?_
  have first := @Int.mul_le_mul_of_nonneg_right (x + 1) y (a + 1) h.2 (by omega)
  have second := @Int.mul_le_mul (x + 1) (x + 1) y y h.2 h.2 (by omega) (by omega)
  simp only [Int.add_mul, Int.mul_add] at first second ⊢
  omega

--@ golden_flip
theorem golden_flip (x y : Int) : x ≥ 1 ∧ y ≥ 1 →
    (x + y ≤ goldenMultiple y ∧ y > goldenMultiple x) ∨
    (¬ (x + y ≤ goldenMultiple y) ∧ y ≤ goldenMultiple x) := by
  intro h
  have := le_golden x y (by omega)
  have sum := le_golden y (x + y) (by omega)
  have := golden_irrational x y (by omega)
  simp only [Int.add_mul, Int.mul_add, Int.mul_comm y x] at sum
  omega

--@ golden_between
theorem golden_between (x u : Int) (h : 1 ≤ x) (e : goldenMultiple x = x + u) :
    0 ≤ u ∧ u < x ∧ goldenMultiple u < x ∧ x ≤ goldenMultiple (u + 1) := by
  have := golden_bounds x (by omega)
  have := golden_bounds u (by omega)
  have := golden_flip u x
  have := golden_flip (u + 1) x (by omega)
  omega

--@ golden_disjoint
theorem golden_disjoint (x y : Int) : x ≥ 1 ∧ y ≥ 1 → goldenMultiple x ≠ goldenMultiple y + y := by
  intro h
  have := golden_between x (goldenMultiple x - x) h.1 (by omega)
  generalize e : goldenMultiple x - x = u at this
  have weakly a b (h : 0 ≤ a) (l : a ≤ b) : goldenMultiple a ≤ goldenMultiple b :=
    (Int.lt_or_eq_of_le l).elim (fun l => Int.le_of_lt (golden_increasing a b ⟨h, l⟩))
      (· ▸ Int.le_refl _)
  have := weakly y u
  have := weakly (u + 1) y
  omega

--@ golden_cover
theorem golden_cover (a : Int) : a ≥ 1 →
    goldenMultiple (goldenMultiple a - a + 1) = a ∨
    goldenMultiple (2 * a - goldenMultiple a) = goldenMultiple a - a := by
  intro h
  have := golden_between a (goldenMultiple a - a) h (by omega)
  rw [show 2 * a - goldenMultiple a = a - (goldenMultiple a - a) by omega]
  generalize goldenMultiple a - a = u at *
  have := golden_bounds (a - u) (by omega)
  have := golden_flip (a - u) u
  have := golden_flip (a - u) (u + 1) (by omega)
  omega

--@ small_primes
theorem small_primes (p : Int) : p = 2 ∨ p = 3 ∨ p = 5 ∨ p = 7 → IsPrime p := by
  rintro (rfl | rfl | rfl | rfl) <;> decide +kernel

--@ small_prime_powers
theorem small_prime_powers (x : Int) :
    x = 2 ∨ x = 3 ∨ x = 4 ∨ x = 5 ∨ x = 7 ∨ x = 8 ∨ x = 9 → IsPrimePower x := by
  rintro (rfl | rfl | rfl | rfl | rfl | rfl | rfl) <;> decide +kernel

--@ small_squares
theorem small_squares (x : Int) : x = 0 ∨ x = 1 ∨ x = 4 ∨ x = 9 → IsSquare x := by
  rintro (rfl | rfl | rfl | rfl) <;> decide +kernel

--@ small_powers
theorem small_powers (x b : Int) : b ≥ 2 ∧ (x = 1 ∨ x = b) → IsPower x b := by
  have one : IsPower 1 b := ⟨0, by decide, Int.pow_zero b⟩
  have := power_up 1 b
  grind

--@ part_of_zero
theorem part_of_zero (n b : Int) : n = 0 ∧ b ≥ 2 → powerPart n b = 0 := by
  rintro ⟨rfl, _⟩; rfl
