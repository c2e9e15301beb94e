(* The facts of the kernel's lemmas.txt, and what their proofs share. Each part bears the name by
   which later parts and scripts call it, so a script holds only those that it needs. *)

(*@ remainder_bounds *)
Lemma remainder_bounds (x m : Z) :
  m >= 1 -> (0 <= x mod m /\ x mod m < m) /\ (x < 0 \/ x mod m <= x).
Proof. intros M. pose proof (Z.mod_pos_bound x m). pose proof (Z.mod_le x m). lia. Qed.

(*@ remainder_small *)
Lemma remainder_small (x m : Z) : 0 <= x /\ x < m -> x mod m = x.
Proof. apply Z.mod_small. Qed.

(*@ remainder_step *)
Lemma remainder_step (x y m : Z) :
  m >= 1 /\ (0 <= x - y /\ x - y <= m) -> y mod m = x mod m - (x - y) \/ y mod m = x mod m - (x - y) + m.
Proof.
  intros H. pose proof (Z.mod_pos_bound x m). pose proof (Z.div_mod x m).
  destruct (Z.le_gt_cases (x - y) (x mod m)); [left|right]; symmetry.
  - apply Z.mod_unique with (x / m); lia.
  - apply Z.mod_unique with (x / m - 1); lia.
Qed.

(*@ remainder_same *)
Lemma remainder_same (x y m : Z) :
  m >= 1 -> (x mod m = y mod m /\ (x - y) mod m = 0) \/ (~ (x mod m = y mod m) /\ (x - y) mod m <> 0).
Proof.
  intros M. enough (x mod m = y mod m <-> (x - y) mod m = 0) by lia.
  rewrite Z.mod_divide by lia. split.
  - rewrite !Z.mod_eq by lia. exists (x / m - y / m). lia.
  - intros [q Q]. replace x with (y + q * m) by lia. apply Z.mod_add. lia.
Qed.

(*@ quotient_remainder *)
Lemma quotient_remainder (x m : Z) : m >= 1 -> x = m * (x / m) + x mod m.
Proof. intros M. apply Z.div_mod. lia. Qed.

(*@ quotient_small *)
Lemma quotient_small (x m : Z) :
  m >= 1 /\ x >= 0 -> (x < m /\ x / m = 0) \/ (~ (x < m) /\ ((x < 2 * m /\ x / m = 1) \/ (~ (x < 2 * m) /\ x / m >= 2))).
Proof.
  intros H. pose proof (Z.div_small x m). pose proof (Z.div_unique x m 1 (x - m)).
  pose proof (Z.div_le_lower_bound x m 2). lia.
Qed.

(*@ quotient_step *)
Lemma quotient_step (x m j : Z) : m >= 1 -> (x - m * j) / m = x / m - j.
Proof. intros M. replace (x - m * j) with (x + - j * m) by lia. apply Z.div_add. lia. Qed.

(*@ quotient_apart *)
Lemma quotient_apart (x y m : Z) : m >= 1 /\ x + m <= y -> x / m < y / m.
Proof. intros H. pose proof (Z.div_le_mono (x + 1 * m) y m). pose proof (Z.div_add x 1 m). lia. Qed.

(*@ quotient_twice *)
Lemma quotient_twice (x a b : Z) : a >= 1 /\ b >= 1 -> x / a / b = x / (a * b).
Proof. intros H. apply Z.div_div; lia. Qed.

(*@ product_small *)
Lemma product_small (j m : Z) :
  j >= 0 /\ m >= 0 -> (j = 0 /\ j * m = 0) \/ (~ (j = 0) /\ ((j = 1 /\ j * m = m) \/ (~ (j = 1) /\ j * m >= 2 * m))).
Proof. intros H. assert (j = 0 \/ j = 1 \/ j >= 2) as [->|[->|J]] by lia; nia. Qed.

(*@ product_order *)
Lemma product_order (a b m : Z) : m >= 0 /\ a <= b -> m * a <= m * b.
Proof. nia. Qed.

(*@ divides_itself *)
Lemma divides_itself (n : Z) : n >= 1 -> n mod n = 0.
Proof. intros N. apply Z.mod_same. lia. Qed.

(*@ divisor_half *)
Lemma divisor_half (d n : Z) : d >= 1 /\ n >= 1 /\ n mod d = 0 -> d = n \/ 2 * d <= n.
Proof. intros (D & N & H). apply Z.mod_divide in H as [q ->]; [|lia]. assert (q = 1 \/ q >= 2); nia. Qed.

(*@ divisor_chain *)
Lemma divisor_chain (a d n : Z) : a >= 1 /\ d >= 1 /\ d mod a = 0 /\ n mod d = 0 -> n mod a = 0.
Proof. intros (A & D & H & K). rewrite Z.mod_divide in * by lia. exact (Z.divide_trans a d n H K). Qed.

(*@ divisor_difference *)
Lemma divisor_difference (d n : Z) :
  d >= 1 /\ n mod d = 0 -> (n - d) mod d = 0 /\ (n + d) mod d = 0.
Proof.
  intros [D H]. rewrite !Z.mod_divide in * by lia.
  auto using Z.divide_sub_r, Z.divide_add_r, Z.divide_refl.
Qed.

(*@ cofactor *)
Lemma cofactor (d n : Z) :
  d >= 1 /\ n >= 1 /\ n mod d = 0 -> n / d >= 1 /\ n mod (n / d) = 0 /\ ((d = 1 /\ n / d = n) \/ (~ (d = 1) /\ 2 * (n / d) <= n)).
Proof.
  intros (D & N & H). apply Z.mod_divide in H as [q ->]; [|lia]. assert (q >= 1) by nia.
  rewrite Z.div_mul, (Z.mul_comm q d), Z.mod_mul by lia. assert (d = 1 \/ d >= 2) as [->|] by lia; nia.
Qed.

(*@ gcd_divides *)
Lemma gcd_divides (a b : Z) :
  (a >= 1 /\ b >= 0) \/ (a >= 0 /\ b >= 1) -> gcdOf a b >= 1 /\ a mod gcdOf a b = 0 /\ b mod gcdOf a b = 0.
Proof.
  unfold gcdOf. intros H. pose proof (Z.gcd_nonneg a b). pose proof (Z.gcd_eq_0 a b).
  rewrite !Z.mod_divide by lia. split; [lia|]. auto using Z.gcd_divide_l, Z.gcd_divide_r.
Qed.

(*@ common_divisor *)
Lemma common_divisor (d a b : Z) :
  d >= 2 /\ a >= 0 /\ b >= 0 /\ a mod d = 0 /\ b mod d = 0 -> gcdOf a b <> 1.
Proof.
  unfold gcdOf. intros (D & _ & _ & A & B) G. rewrite Z.mod_divide in A, B by lia.
  pose proof (Z.gcd_greatest a b d A B) as H. apply Z.divide_pos_le in H; lia.
Qed.

(*@ square_residues *)
Lemma square_residues (x : Z) : IsSquare x -> x >= 0 /\ x mod 3 <= 1 /\ x mod 4 <= 1.
Proof.
  unfold IsSquare. generalize (Z.sqrt x). intros r <-. split; [nia|].
  rewrite (Z.mul_mod r r 3), (Z.mul_mod r r 4) by lia.
  assert (forall s, 0 <= s < 4 -> s * s mod 3 <= 1 /\ s * s mod 4 <= 1) as H.
  { intros s S. assert (s = 0 \/ s = 1 \/ s = 2 \/ s = 3) as [->|[->|[->| ->]]] by lia; easy. }
  split; apply H; Z.div_mod_to_equations; lia.
Qed.

(*@ belowBits *)
Lemma belowBits x : x < 2 ^ Z.of_nat (bitsOf x).
Proof.
  unfold bitsOf. rewrite Nat2Z.inj_succ, Z2Nat.id by apply Z.log2_nonneg.
  destruct (Z.le_gt_cases x 0); [rewrite Z.log2_nonpos; lia|now apply Z.log2_spec].
Qed.

(*@ byBits *)
(** Induction along a recursion that at least halves x. *)
Lemma byBits (P : nat -> Z -> Prop) :
  (forall c x, (forall y, 1 <= y -> 2 * y <= x -> P c y) -> P (S c) x) -> forall x, P (bitsOf x) x.
Proof.
  intros H x. generalize (belowBits x). unfold bitsOf. generalize (Z.to_nat (Z.log2 x)). intros c.
  revert x. induction c as [|c I]; intros x X; apply H; intros y Y L; [lia|apply I].
  rewrite Nat2Z.inj_succ, Z.pow_succ_r in X; lia.
Qed.

(*@ smallerQuotient *)
Lemma smallerQuotient x b : 2 <= b <= x -> 1 <= x / b /\ 2 * (x / b) <= x.
Proof. intros H. pose proof (Z.div_str_pos x b). pose proof (Z.mul_div_le x b). nia. Qed.

(*@ byDigits *)
Lemma byDigits b (P : Z -> list Z -> Prop) : b >= 2 -> (forall x, 0 <= x < b -> P x [x]) ->
  (forall q r l, 1 <= q -> 0 <= r < b -> P q l -> P (b * q + r) (l ++ [r])) ->
  forall x, x >= 0 -> P x (digitsOf x b).
Proof.
  intros B H K. apply (byBits (fun c x => x >= 0 -> P x (digitsWithin b c x))). intros c x I X.
  cbn [digitsWithin]. destruct (Z.ltb_spec x b); [apply H; lia|]. pose proof (smallerQuotient x b).
  rewrite (Z.div_mod x b) at 1 by lia. apply K; [|apply Z.mod_pos_bound|apply I]; lia.
Qed.

(*@ digit_bounds *)
Lemma digit_bounds (d n b : Z) :
  n >= 0 /\ b >= 2 /\ In d (digitsOf n b) -> (0 <= d /\ d < b) /\ d <= n.
Proof.
  intros (N & B & H). revert n N H. apply (byDigits b (fun n l => In d l -> 0 <= d < b /\ d <= n) B).
  - cbn [In]. lia.
  - intros q r l Q R I H. apply in_app_or in H as [H|[H|[]]]; [apply I in H|]; nia.
Qed.

(*@ last_digit *)
Lemma last_digit (n b : Z) : n >= 0 /\ b >= 2 -> In (n mod b) (digitsOf n b).
Proof.
  intros [N B]. unfold digitsOf, bitsOf. cbn [digitsWithin].
  destruct (Z.ltb_spec n b); [left; symmetry; apply Z.mod_small; lia|apply in_elt].
Qed.

(*@ digit_sum_residue *)
Lemma digit_sum_residue (n b : Z) : n >= 0 /\ b >= 2 -> (n - sumOf (digitsOf n b)) mod (b - 1) = 0.
Proof.
  intros [N B]. apply Z.mod_divide; [lia|]. revert n N. unfold sumOf.
  apply (byDigits b (fun n l => (b - 1 | n - fold_left Z.add l 0)) B).
  - exists 0. cbn [fold_left]. lia.
  - intros q r l _ _ [k K]. exists (k + q). rewrite fold_left_app. cbn [fold_left]. lia.
Qed.

(*@ digit_sum_bounds *)
Lemma digit_sum_bounds (n b : Z) :
  n >= 0 /\ b >= 2 -> (n < b /\ sumOf (digitsOf n b) = n) \/ (~ (n < b) /\ (1 <= sumOf (digitsOf n b) /\ sumOf (digitsOf n b) < n)).
Proof.
  intros [N B]. set (l := digitsOf n b). pattern n, l. apply byDigits; trivial; clear l; unfold sumOf.
  - cbn [fold_left]. lia.
  - intros q r l Q R I. rewrite fold_left_app. cbn [fold_left]. right. nia.
Qed.

(*@ floorExponent *)
Lemma floorExponent x b : x >= 1 -> b >= 2 ->
  exists j, 0 <= j /\ floorPower x b = b ^ j /\ b ^ j <= x < b * b ^ j.
Proof.
  intros X B. unfold floorPower. destruct (Z.ltb_spec x 1) as [|_]; [lia|]. revert X.
  set (c := bitsOf x). pattern c, x. apply byBits. clear c x. intros c x I X. cbn [floorWithin].
  destruct (Z.ltb_spec x b); [exists 0; lia|]. pose proof (smallerQuotient x b).
  destruct (I (x / b)) as (j & J & -> & L); try lia. exists (Z.succ j). rewrite Z.pow_succ_r by lia.
  pose proof (Z.mul_div_le x b). pose proof (Z.mul_succ_div_gt x b). nia.
Qed.

(*@ exponentGap *)
Lemma exponentGap b i j : b >= 2 -> 0 <= i -> 0 <= j -> b ^ i < b ^ j -> b * b ^ i <= b ^ j.
Proof.
  intros B I J H. apply Z.pow_lt_mono_r_iff in H; try lia.
  rewrite <- Z.pow_succ_r by lia. apply Z.pow_le_mono_r; lia.
Qed.

(*@ powerExponent *)
Lemma powerExponent x b : b >= 2 -> IsPower x b <-> exists j, 0 <= j /\ x = b ^ j.
Proof.
  intros B. split.
  - intros [X H]. destruct (floorExponent x b) as (j & J); try lia. exists j. lia.
  - intros (i & I & ->). pose proof (Z.pow_pos_nonneg b i).
    destruct (floorExponent (b ^ i) b) as (j & J); try lia. pose proof (exponentGap b j i). split; lia.
Qed.

(*@ power_up *)
Lemma power_up (x b : Z) : b >= 2 /\ IsPower x b -> IsPower (b * x) b.
Proof.
  intros [B H]. rewrite powerExponent in * by lia. destruct H as (j & J & ->).
  exists (Z.succ j). rewrite Z.pow_succ_r; lia.
Qed.

(*@ byPowers *)
Lemma byPowers b (P : Z -> Prop) : b >= 2 -> P 1 ->
  (forall x, IsPower x b -> P x -> P (b * x)) -> forall x, IsPower x b -> P x.
Proof.
  intros B H K x X. apply powerExponent in X as (j & J & ->); trivial.
  pattern j. apply natlike_ind; trivial. intros i I L. rewrite Z.pow_succ_r by lia.
  apply K; trivial. apply powerExponent; eauto.
Qed.

(*@ onePower *)
Lemma onePower b : b >= 2 -> IsPower 1 b.
Proof. intros B. apply powerExponent; trivial. now exists 0. Qed.

(*@ power_down *)
Lemma power_down (x b : Z) :
  b >= 2 /\ IsPower x b -> x = 1 \/ (x >= b /\ x mod b = 0 /\ IsPower (x / b) b).
Proof.
  intros [B H]. pattern x. apply (byPowers b); auto. intros y Y _. right.
  rewrite (Z.mul_comm b y), Z.mod_mul, Z.div_mul by lia. split; [destruct Y; nia|auto].
Qed.

(*@ power_gap *)
Lemma power_gap (x y b : Z) : b >= 2 /\ IsPower x b /\ IsPower y b /\ x < y -> b * x <= y.
Proof.
  rewrite <- !and_assoc. intros [[[B X] Y] L]. rewrite powerExponent in X, Y by lia.
  destruct X as (i & I & ->), Y as (j & J & ->). now apply exponentGap.
Qed.

(*@ power_coprime *)
Lemma power_coprime (x b m : Z) : b >= 2 /\ m >= 2 /\ gcdOf m b = 1 /\ IsPower x b -> x mod m <> 0.
Proof.
  intros (B & M & G & H). rewrite Z.mod_divide by lia. pattern x. apply (byPowers b); trivial.
  - intros D. apply Z.divide_pos_le in D; lia.
  - intros y _ I D. exact (I (Z.gauss m b y D G)).
Qed.

(*@ power_residue_above *)
Lemma power_residue_above (x b : Z) :
  b >= 2 /\ IsPower x b -> x mod (b + 1) = 1 \/ x mod (b + 1) = b.
Proof.
  intros [B H]. pattern x. apply (byPowers b); trivial; [left; apply Z.mod_small; lia|].
  intros y _ I. rewrite <- Z.mul_mod_idemp_r by lia. destruct I as [-> | ->]; [right|left]; symmetry.
  - apply Z.mod_unique with 0; lia.
  - apply Z.mod_unique with (b - 1); lia.
Qed.

(*@ power_residue_below *)
Lemma power_residue_below (x b : Z) : b >= 2 /\ IsPower x b -> (x - 1) mod (b - 1) = 0.
Proof.
  intros [B H]. apply Z.mod_divide; [lia|]. pattern x. apply (byPowers b); trivial; [now exists 0|].
  intros y _ [q Q]. exists (q + y). lia.
Qed.

(*@ power_exponent_parity *)
Lemma power_exponent_parity (x b : Z) :
  b >= 2 /\ x >= 1 -> (IsPower x b /\ (IsPower x (b * b) \/ IsPower (b * x) (b * b))) \/ (~ IsPower x b /\ (~ IsPower x (b * b) /\ ~ IsPower (b * x) (b * b))).
Proof.
  intros [B X]. assert (C : b * b >= 2) by nia.
  assert (H : forall y, IsPower y (b * b) -> IsPower y b).
  { apply byPowers; auto using onePower. intros y _ Y. rewrite <- Z.mul_assoc. auto using power_up. }
  assert (K : IsPower x b -> IsPower x (b * b) \/ IsPower (b * x) (b * b)).
  { intros P. pattern x. apply (byPowers b); auto using onePower.
    intros y _ [Y|Y]; auto. rewrite Z.mul_assoc. auto using power_up. }
  assert (IsPower x b \/ ~ IsPower x b) as [P|P] by (unfold IsPower; lia); [auto|right].
  split; [|split]; auto. intros L. destruct (power_down (b * x) b) as [|(_ & _ & D)]; auto; [nia|].
  rewrite Z.mul_comm, Z.div_mul in D by lia. auto.
Qed.

(*@ power_raised *)
Lemma power_raised (b j : Z) : b >= 2 /\ j >= 0 -> IsPower (toPower b j) b /\ toPower b j > j.
Proof.
  intros [B J]. replace (toPower b j) with (b ^ j).
  - split; [apply powerExponent; [|exists j]|pose proof (Z.pow_gt_lin_r b j)]; lia.
  - destruct j as [|p|p]; [easy| |lia]. clear J. cbn [toPower]. induction p as [|p I] using Pos.peano_ind.
    + apply Z.pow_1_r.
    + rewrite Pos.iter_op_succ, Pos2Z.inj_succ, Z.pow_succ_r, I; lia.
Qed.

(*@ floor_power_bounds *)
Lemma floor_power_bounds (n b : Z) :
  n >= 1 /\ b >= 2 -> IsPower (floorPower n b) b /\ (floorPower n b <= n /\ n < b * floorPower n b).
Proof.
  intros [N B]. destruct (floorExponent n b N B) as (j & J & -> & H).
  split; trivial. apply powerExponent; eauto.
Qed.

(*@ powerSplit *)
Lemma powerSplit x b : x >= 1 -> b >= 2 ->
  IsPower (powerPart x b) b /\ exists q, x = powerPart x b * q /\ q >= 1 /\ q mod b <> 0.
Proof.
  intros X B. unfold powerPart. destruct (Z.ltb_spec x 1) as [|_]; [lia|]. revert X.
  set (c := bitsOf x). pattern c, x. apply byBits. clear c x. intros c x I X. cbn [powerWithin].
  destruct (Z.eqb_spec (x mod b) 0) as [D|D]; [|split; [now apply onePower|exists x; lia]].
  apply Z.div_exact in D; [|lia]. assert (1 <= x / b) by nia.
  destruct (I (x / b)) as (P & q & Q); try nia. split; [auto using power_up|exists q; nia].
Qed.

(*@ powerDivides *)
Lemma powerDivides x y b : b >= 2 -> IsPower x b -> IsPower y b -> x < y -> (x * b | y).
Proof.
  intros B X Y L. rewrite powerExponent in X, Y by lia.
  destruct X as (i & I & ->), Y as (j & J & ->). apply Z.pow_lt_mono_r_iff in L; try lia.
  exists (b ^ (j - Z.succ i)). rewrite (Z.mul_comm _ b), <- Z.pow_succ_r, <- Z.pow_add_r by lia.
  f_equal. lia.
Qed.

(*@ partOfProduct *)
Lemma partOfProduct t q b : b >= 2 -> IsPower t b -> q >= 1 -> q mod b <> 0 -> powerPart (t * q) b = t.
Proof.
  intros B T Q D. destruct (powerSplit (t * q) b) as (U & r & E & _ & F); [destruct T; nia|lia|].
  set (u := powerPart (t * q) b) in *. rewrite Z.mod_divide in D, F by lia.
  destruct (Z.lt_trichotomy u t) as [L|[L|L]]; trivial; apply (powerDivides _ _ b) in L as [k K]; trivial.
  - destruct F. exists (k * q). apply (Z.mul_reg_l _ _ u); [destruct U; lia|]. rewrite <- E, K. lia.
  - destruct D. exists (k * r). apply (Z.mul_reg_l _ _ t); [destruct T; lia|]. rewrite E, K. lia.
Qed.

(*@ part_is_power *)
Lemma part_is_power (n b : Z) :
  n >= 1 /\ b >= 2 -> IsPower (powerPart n b) b /\ (1 <= powerPart n b /\ powerPart n b <= n).
Proof.
  intros [N B]. destruct (powerSplit n b N B) as (P & q & Q). split; trivial. destruct P as [P _]. nia.
Qed.

(*@ part_step *)
Lemma part_step (n b : Z) :
  n >= 1 /\ b >= 2 -> (n mod b = 0 /\ powerPart n b = b * powerPart (n / b) b) \/ (~ (n mod b = 0) /\ powerPart n b = 1).
Proof.
  intros [N B]. destruct (Z.eq_dec (n mod b) 0) as [D|D]; [left|right]; split; trivial.
  - apply Z.div_exact in D; [|lia]. destruct (powerSplit (n / b) b) as (P & q & E & Q & F); [nia|lia|].
    rewrite D, E, Z.mul_assoc at 1. apply partOfProduct; auto using power_up.
  - rewrite <- (Z.mul_1_l n). apply partOfProduct; auto using onePower.
Qed.

(*@ part_of_power *)
Lemma part_of_power (n b : Z) :
  n >= 1 /\ b >= 2 -> (IsPower n b /\ powerPart n b = n) \/ (~ IsPower n b /\ powerPart n b < n).
Proof.
  intros H. destruct (part_is_power n b H) as [P L].
  destruct (Z.eq_dec (powerPart n b) n) as [E|E]; [left; now rewrite E in P|right; split; [|lia]].
  intros N. apply E. rewrite <- (Z.mul_1_r n) at 1. apply partOfProduct; rewrite ?Z.mod_small; easy || lia.
Qed.

(*@ part_equal *)
Lemma part_equal (x y : Z) :
  x >= 1 /\ y >= 1 /\ powerPart x 2 = powerPart y 2 -> powerPart (x + y) 2 >= 2 * powerPart x 2.
Proof.
  intros (X & Y & E). destruct (powerSplit x 2) as (P & q & A & Q & C); try lia.
  destruct (powerSplit y 2) as (_ & r & B & R & D); try lia. rewrite <- E in B.
  set (t := powerPart x 2) in *. destruct (powerSplit (x + y) 2) as (U & s & F & _ & G); try lia.
  set (u := powerPart (x + y) 2) in *. clearbody t u.
  destruct (Z.lt_trichotomy t u) as [L|L]; [apply Z.le_ge, power_gap; now split|exfalso].
  assert (u | t) as [k K].
  { destruct L as [->|L]; [easy|]. apply (powerDivides _ _ 2) in L as [k ->]; try easy. exists (k * 2). lia. }
  assert (H : q + r = 2 * ((q + r) / 2)) by (clear - C D; Z.div_mod_to_equations; lia).
  apply G, Z.mod_divide; [lia|]. exists (k * ((q + r) / 2)). apply (Z.mul_reg_l _ _ u); [destruct U; lia|].
  rewrite <- F, A, B, <- Z.mul_add_distr_l, H, K at 1. lia.
Qed.

(*@ part_unequal *)
Lemma part_unequal (k n b : Z) :
  b >= 2 /\ (1 <= k /\ k < n) /\ powerPart k b < powerPart n b -> powerPart (n - k) b = powerPart k b.
Proof.
  intros (B & K & L). destruct (powerSplit k b) as (T & q & E & Q & D); try lia.
  destruct (powerSplit n b) as (U & r & F & _); try lia. apply (powerDivides _ _ b) in L as [s S]; trivial.
  set (t := powerPart k b) in *. assert (H : n - k = t * (s * r * b - q)) by (rewrite F, S, E; lia).
  rewrite H. apply partOfProduct; trivial; [destruct T as [T _]; clear - H K T; nia|].
  rewrite Z.mod_divide in * by lia. intros [j J]. apply D. exists (s * r - j). lia.
Qed.

(*@ part_below *)
Lemma part_below (k n b : Z) :
  b >= 2 /\ n >= 1 /\ (1 <= k /\ k < powerPart n b) -> powerPart (n - k) b <= k.
Proof.
  intros (B & N & K). destruct (part_is_power n b) as [_ H]; [lia|].
  destruct (part_is_power k b) as [_ L]; [lia|]. rewrite part_unequal; lia.
Qed.

(*@ part_removed *)
Lemma part_removed (n : Z) :
  n >= 1 /\ powerPart n 2 < n -> powerPart (n - powerPart n 2) 2 >= 2 * powerPart n 2.
Proof.
  intros [N L]. destruct (powerSplit n 2) as (T & q & E & Q & D); try lia. set (t := powerPart n 2) in *.
  assert (H : q = 2 * (q / 2) + 1) by (clear - D; Z.div_mod_to_equations; lia).
  assert (1 <= t) by apply T. destruct (powerSplit (q / 2) 2) as (U & r & F & R & G); [nia|lia|].
  set (u := powerPart (q / 2) 2) in *. replace (n - t) with (2 * t * u * r) by (rewrite E, H, F; lia).
  rewrite partOfProduct; trivial; [destruct U as [U _]; nia|lia|].
  pattern u. apply (byPowers 2); trivial; [lia|rewrite Z.mul_1_r; now apply power_up|].
  intros y _ Y. replace (2 * t * (2 * y)) with (2 * (2 * t * y)) by lia. now apply power_up.
Qed.

(*@ oddSplit *)
Lemma oddSplit n : n >= 1 ->
  IsPower (powerPart n 2) 2 /\ n = powerPart n 2 * oddPart n /\ oddPart n >= 1 /\ oddPart n mod 2 = 1.
Proof.
  intros N. destruct (powerSplit n 2) as (T & q & E & Q & D); try lia. split; trivial.
  replace (oddPart n) with q by (apply Z.div_unique_exact; destruct T; lia).
  pose proof (Z.mod_pos_bound q 2). lia.
Qed.

(*@ odd_part_divides *)
Lemma odd_part_divides (n : Z) :
  n >= 1 -> oddPart n >= 1 /\ oddPart n mod 2 = 1 /\ n mod oddPart n = 0.
Proof.
  intros N. destruct (oddSplit n N) as (_ & E & Q & D). repeat split; trivial.
  apply Z.mod_divide; [lia|]. now exists (powerPart n 2).
Qed.

(*@ odd_part_one *)
Lemma odd_part_one (n : Z) :
  n >= 1 -> (IsPower n 2 /\ oddPart n = 1) \/ (~ IsPower n 2 /\ oddPart n >= 3).
Proof.
  intros N. destruct (oddSplit n N) as ([T _] & E & Q & D).
  destruct (part_of_power n 2) as [[P H]|[P H]]; [lia|left|right]; split; trivial; [nia|].
  assert (oddPart n <> 1) by nia. clear E. Z.div_mod_to_equations. lia.
Qed.

(*@ odd_part_apart *)
Lemma odd_part_apart (x y : Z) : (1 <= x /\ x < y) /\ oddPart x = oddPart y -> 2 * x <= y.
Proof.
  intros [L E]. destruct (oddSplit x) as (T & X & Q & _), (oddSplit y) as (U & Y & _); try lia.
  rewrite <- E in Y. enough (2 * powerPart x 2 <= powerPart y 2) by nia.
  apply power_gap. repeat (split; [easy|]). nia.
Qed.

(*@ odd_part_reached *)
Lemma odd_part_reached (q n t : Z) :
  (1 <= q /\ q <= n) /\ q mod 2 = 1 /\ t = q * floorPower (n / q) 2 -> oddPart t = q /\ (t <= n /\ n < 2 * t).
Proof.
  intros (L & D & ->). pose proof (Z.div_str_pos n q).
  destruct (floor_power_bounds (n / q) 2) as [T B]; [lia|]. set (u := floorPower (n / q) 2) in *. split.
  - unfold oddPart. rewrite (Z.mul_comm q u), partOfProduct, Z.mul_comm by (easy || lia). apply Z.div_mul. lia.
  - pose proof (Z.mul_div_le n q). pose proof (Z.mul_succ_div_gt n q). nia.
Qed.

(*@ leastDivisor *)
Lemma leastDivisor x : 2 <= x -> let p := leastPrimeFactor x in
  2 <= p /\ (p | x) /\ forall d, 2 <= d -> (d | x) -> p <= d.
Proof.
  intros X. unfold leastPrimeFactor. set (c := Z.to_nat _).
  enough (H : forall s, 2 <= s -> Z.sqrt x < s + Z.of_nat c -> (forall d, 2 <= d -> (d | x) -> s <= d) ->
    let p := firstDivisor x c s in 2 <= p /\ (p | x) /\ forall d, 2 <= d -> (d | x) -> p <= d)
    by (apply H; lia).
  induction c as [|c I]; intros s S R L; cbn [firstDivisor].
  - repeat split; try easy. intros d D [q Q]. assert (q = 1 \/ 2 <= q) as [|K] by nia; [nia|].
    assert (s <= d) by (apply L; [|exists q]; lia). assert (s <= q) by (apply L; [|exists d]; lia).
    assert (x < s * s) by (apply Z.sqrt_lt_square; lia). nia.
  - destruct (Z.eqb_spec (x mod s) 0) as [E|E]; rewrite Z.mod_divide in E by lia; [auto|].
    apply I; try lia. intros d D H. specialize (L d D H). assert (d <> s) by congruence. lia.
Qed.

(*@ prime_least *)
Lemma prime_least (p : Z) : IsPrime p -> p >= 2.
Proof. intros [P _]. lia. Qed.

(*@ prime_divisor *)
Lemma prime_divisor (d p : Z) : IsPrime p /\ d >= 1 /\ p mod d = 0 -> d = 1 \/ d = p.
Proof.
  intros ([P E] & D & H). apply Z.mod_divide in H; [|lia]. destruct (leastDivisor p P) as (_ & _ & L).
  specialize (fun K => L d K H). apply Z.divide_pos_le in H; lia.
Qed.

(*@ least_prime *)
Lemma least_prime (n : Z) :
  n >= 2 -> leastPrimeFactor n >= 2 /\ IsPrime (leastPrimeFactor n) /\ n mod leastPrimeFactor n = 0.
Proof.
  intros N. destruct (leastDivisor n) as (P & D & L); [lia|]. rewrite Z.mod_divide by lia.
  destruct (leastDivisor _ P) as (Q & E & _). specialize (L _ Q (Z.divide_trans _ _ _ E D)).
  apply Z.divide_pos_le in E; repeat split; trivial; lia.
Qed.

(*@ least_prime_least *)
Lemma least_prime_least (d n : Z) : n >= 2 /\ d >= 2 /\ n mod d = 0 -> leastPrimeFactor n <= d.
Proof. intros (N & D & H). apply Z.mod_divide in H; [apply leastDivisor|]; trivial; lia. Qed.

(*@ coprime_below *)
Lemma coprime_below (k n : Z) : n >= 2 /\ (1 <= k /\ k < leastPrimeFactor n) -> gcdOf k n = 1.
Proof.
  unfold gcdOf. intros [N K]. destruct (leastDivisor n) as (_ & _ & L); [lia|].
  specialize (fun G => L _ G (Z.gcd_divide_r k n)). pose proof (Z.gcd_nonneg k n).
  pose proof (Z.gcd_eq_0 k n). pose proof (fun G => Z.divide_pos_le _ _ G (Z.gcd_divide_l k n)). lia.
Qed.

(*@ primeOrCoprime *)
Lemma primeOrCoprime p a : IsPrime p -> (p | a) \/ Z.gcd p a = 1.
Proof.
  intros P. destruct (gcd_divides p (Z.abs a)) as (G & D & _); [destruct P; lia|].
  unfold gcdOf in *. rewrite Z.gcd_abs_r in *.
  destruct (prime_divisor (Z.gcd p a) p) as [|<-]; auto using Z.gcd_divide_r.
Qed.

(*@ primeOfProduct *)
Lemma primeOfProduct p q x : IsPrime p -> IsPrime q -> (p | q * x) -> p = q \/ (p | x).
Proof.
  intros P Q D. destruct (primeOrCoprime p q P) as [H|H]; [left|eauto using Z.gauss]. destruct P as [P _].
  destruct (prime_divisor p q); try lia. rewrite Z.mod_divide by lia. repeat (split; [easy || lia|]). easy.
Qed.

(*@ prime_power_least *)
Lemma prime_power_least (x : Z) : IsPrimePower x -> x >= 2.
Proof. intros [X _]. lia. Qed.

(*@ prime_power_base *)
Lemma prime_power_base (x p q : Z) :
  IsPrimePower x /\ IsPrime p /\ IsPrime q /\ x mod p = 0 /\ x mod q = 0 -> p = q.
Proof.
  intros ([X H] & P & Q & D & E). destruct (least_prime x) as (B & L & _); [lia|].
  set (b := leastPrimeFactor x) in *. clearbody b.
  enough (K : forall r, IsPrime r -> x mod r = 0 -> r = b) by now rewrite (K p), (K q).
  intros r R. assert (2 <= r) by apply R. rewrite Z.mod_divide by lia. pattern x. apply (byPowers b); trivial.
  - intros F. apply Z.divide_pos_le in F; lia.
  - intros y _ I F. destruct (primeOfProduct r b y); auto.
Qed.

(*@ power_divisor *)
Lemma power_divisor (d x b : Z) : IsPrime b /\ IsPower x b /\ d >= 1 /\ x mod d = 0 -> IsPower d b.
Proof.
  intros (P & X & D & H). assert (B : b >= 2) by (destruct P; lia). rewrite Z.mod_divide in H by lia.
  revert d D H. pattern x. apply (byPowers b); trivial.
  - intros d D H. apply Z.divide_pos_le in H; [|lia]. replace d with 1 by lia. now apply onePower.
  - intros y _ I d D H. destruct (primeOrCoprime b d P) as [[e ->]|G].
    + rewrite (Z.mul_comm e b) in *. apply Z.mul_divide_cancel_l in H; [|lia].
      apply power_up. split; trivial. apply I; trivial. nia.
    + rewrite Z.gcd_comm in G. eauto using Z.gauss.
Qed.

(*@ Factored *)
(** The number is the product of these primes. *)
Inductive Factored : Z -> list Z -> Prop :=
| noFactor : Factored 1 []
| oneFactor p x l : IsPrime p -> Factored x l -> Factored (p * x) (p :: l).

(*@ factorsAreRight *)
Lemma factorsAreRight x : x >= 1 -> Factored x (primeFactors x).
Proof.
  apply (byBits (fun c x => x >= 1 -> Factored x (factorsWithin c x))). clear x. intros c x I X.
  cbn [factorsWithin]. destruct (Z.ltb_spec x 2); [replace x with 1 by lia; constructor|].
  destruct (least_prime x) as (L & P & D); [lia|]. apply Z.div_exact in D; [|lia].
  rewrite D at 1. constructor; trivial. assert (1 <= x / leastPrimeFactor x) by nia. apply I; nia.
Qed.

(*@ prime_not_one *)
Lemma prime_not_one (n m : Z) :
  n >= 1 /\ m >= 2 /\ n mod m <> 1 -> primeFactorNotOne n m >= 2 /\ IsPrime (primeFactorNotOne n m) /\ n mod primeFactorNotOne n m = 0 /\ primeFactorNotOne n m mod m <> 1.
Proof.
  intros (N & M & H). unfold primeFactorNotOne. apply factorsAreRight in N. revert H.
  induction N as [|p x l P _ I] in |- *; [rewrite Z.mod_small; lia|]. cbn [filter]. intros H.
  destruct (Z.eqb_spec (p mod m) 1) as [E|E]; cbn [negb hd].
  - rewrite <- Z.mul_mod_idemp_l, E, Z.mul_1_l in H by lia. destruct (I H) as (A & B & C & D).
    rewrite Z.mod_divide in * by lia. auto using Z.divide_mul_r.
  - assert (p >= 2) by (destruct P; lia). rewrite Z.mul_comm, Z.mod_mul by lia. auto.
Qed.

(*@ withoutFactor *)
Lemma withoutFactor p x l : IsPrime p -> Factored x l -> (p | x) ->
  exists y m, x = p * y /\ Factored y m /\ length l = S (length m).
Proof.
  intros P. induction 1 as [|q x l Q F I]; intros D; [destruct P; apply Z.divide_pos_le in D; lia|].
  destruct (primeOfProduct p q x P Q D) as [->|E]; [now exists x, l|].
  destruct (I E) as (y & m & -> & G & L). exists (q * y), (q :: m).
  repeat split; [lia|now constructor|cbn; lia].
Qed.

(*@ countOfFactors *)
Lemma countOfFactors x l : Factored x l -> primeFactorCount x = Z.of_nat (length l).
Proof.
  intros F. assert (X : x >= 1) by (induction F as [|p x l [P _]]; nia).
  unfold primeFactorCount. rewrite Zlength_correct. f_equal.
  generalize (primeFactors x), (factorsAreRight x X). clear X. induction F as [|p x l P F I]; intros m G.
  - remember 1 as x. destruct G as [|p x m [P _]]; trivial. assert (x <= 0 \/ x >= 1); nia.
  - destruct (withoutFactor p _ m P G) as (y & k & E & K & ->); [apply Z.divide_factor_l|].
    apply Z.mul_reg_l in E as <-; [cbn; auto|destruct P; lia].
Qed.

(*@ countOfProduct *)
Lemma countOfProduct x y : x >= 1 -> y >= 1 ->
  primeFactorCount (x * y) = primeFactorCount x + primeFactorCount y.
Proof.
  intros X Y. apply factorsAreRight in X, Y. rewrite (countOfFactors x _ X), (countOfFactors y _ Y).
  enough (exists l, Factored (x * y) l /\ length l = length (primeFactors x) + length (primeFactors y))%nat
    as (l & F & L) by (rewrite (countOfFactors _ l F); lia).
  induction X as [|p x l P _ (m & F & L)] in |- *; [rewrite Z.mul_1_l; eauto|].
  exists (p :: m). rewrite <- Z.mul_assoc. split; [now constructor|cbn [length]; lia].
Qed.

(*@ factor_count_small *)
Lemma factor_count_small (n : Z) :
  n >= 1 -> (n = 1 /\ primeFactorCount n = 0) \/ (~ (n = 1) /\ ((IsPrime n /\ primeFactorCount n = 1) \/ (~ IsPrime n /\ primeFactorCount n >= 2))).
Proof.
  intros N. assert (H : forall p, IsPrime p -> primeFactorCount p = 1).
  { intros p P. rewrite <- (Z.mul_1_r p). apply (countOfFactors _ [p]). repeat constructor; apply P. }
  destruct (Z.eq_dec n 1) as [->|E]; [now left|right; split; trivial].
  assert (IsPrime n \/ ~ IsPrime n) as [P|P] by (unfold IsPrime; lia); [auto|right; split; trivial].
  apply factorsAreRight in N. rewrite (countOfFactors n _ N).
  destruct N as [|p x l Q [|]]; [lia|now rewrite Z.mul_1_r in P|cbn [length]; lia].
Qed.

(*@ factor_count_split *)
Lemma factor_count_split (d n : Z) :
  d >= 1 /\ n >= 1 /\ n mod d = 0 -> primeFactorCount n = primeFactorCount d + primeFactorCount (n / d).
Proof.
  intros (D & N & H). apply Z.div_exact in H; [|lia]. rewrite H at 1. apply countOfProduct; nia.
Qed.

(*@ factor_count_divisor *)
Lemma factor_count_divisor (d n : Z) :
  (1 <= d /\ d < n) /\ n mod d = 0 -> primeFactorCount d < primeFactorCount n.
Proof.
  intros [D H]. rewrite (factor_count_split d n) by lia. apply Z.div_exact in H; [|lia].
  assert (n / d >= 2) by nia. destruct (factor_count_small (n / d)) as [|[_ [[_ K]|[_ K]]]]; lia.
Qed.

(*@ two_prime_factors *)
Lemma two_prime_factors (n d : Z) :
  n >= 1 /\ primeFactorCount n >= 2 /\ d = leastPrimeFactor n * leastPrimeFactor (n / leastPrimeFactor n) -> d >= 4 /\ n mod d = 0 /\ primeFactorCount d = 2.
Proof.
  intros (N & C & ->). assert (H : forall p, IsPrime p -> primeFactorCount p = 1).
  { intros p P. assert (2 <= p) by apply P. destruct (factor_count_small p); intuition lia. }
  destruct (least_prime n) as (A & P & D); [destruct (factor_count_small n N); lia|].
  set (p := leastPrimeFactor n) in *. apply Z.div_exact in D; [|lia]. set (r := n / p) in *. clearbody r p.
  assert (r <> 1) by (intros ->; rewrite D, Z.mul_1_r, H in C; easy).
  destruct (least_prime r) as (B & Q & E); [nia|]. rewrite countOfProduct, !H by trivial || lia.
  rewrite Z.mod_divide in * by nia. rewrite D. repeat split; [nia|now apply Z.mul_divide_mono_l].
Qed.

(*@ nimSum *)
(** Proves that two nim-sums are equal, whatever their order, brackets, zeros and repeated terms. *)
Ltac nimSum :=
  unfold xorOf; apply Z.bits_inj'; intros ? _;
  repeat match goal with
  | |- _ => progress rewrite ?Z.lxor_spec, ?Z.bits_0
  | |- context [Z.testbit ?x _] => progress ring_simplify x
  | |- context [Z.testbit (Zpos ?p) ?i] =>
    let h := eval cbv in (2 ^ Z.log2 (Zpos p)) in let r := eval cbv in (Zpos p - h) in
    lazymatch r with Zpos _ => change (Z.testbit (Zpos p) i) with (Z.testbit (Z.lxor h r) i) end
  end;
  repeat match goal with |- context [Z.testbit ?x ?i] =>
    match goal with |- context [Z.testbit ?y i] =>
      assert_fails (constr_eq x y); replace (Z.testbit y i) with (Z.testbit x i) by (f_equal; lia)
    end
  end;
  repeat match goal with |- context [Z.testbit ?x ?i] => destruct (Z.testbit x i) end; reflexivity.

(*@ xorIsNatural *)
Lemma xorIsNatural a b : a >= 0 -> b >= 0 -> xorOf a b >= 0.
Proof. unfold xorOf. pose proof (Z.lxor_nonneg a b). lia. Qed.

(*@ xorByHalves *)
Lemma xorByHalves a b : xorOf a b = 2 * xorOf (a / 2) (b / 2) + (a + b) mod 2.
Proof.
  unfold xorOf. rewrite <- !Z.div2_div, !Z.div2_spec, <- Z.shiftr_lxor, <- Z.div2_spec.
  rewrite <- Z.bit0_mod, Z.add_bit0, <- Z.lxor_spec, Z.bit0_odd. apply Z.div2_odd.
Qed.

(*@ xor_zero *)
Lemma xor_zero (a b : Z) :
  a >= 0 /\ b >= 0 -> (a = b /\ xorOf a b = 0) \/ (~ (a = b) /\ xorOf a b >= 1).
Proof. unfold xorOf. pose proof (Z.lxor_nonneg a b). pose proof (Z.lxor_eq_0_iff a b). lia. Qed.

(*@ xor_leading *)
Lemma xor_leading (a b s : Z) :
  a >= 0 /\ b >= 0 /\ s >= 0 /\ xorOf (xorOf a b) s < xorOf a b -> xorOf a s < a \/ xorOf b s < b.
Proof.
  intros (_ & _ & S & H). revert a b S H. induction s as [s I] using (well_founded_ind (Z.lt_wf 0)).
  intros a b S. rewrite (xorByHalves _ s), (xorByHalves a s), (xorByHalves b s). pose proof (xorByHalves a b).
  replace (xorOf a b / 2) with (xorOf (a / 2) (b / 2)) by (Z.div_mod_to_equations; lia).
  destruct (Z.eq_dec (s / 2) 0) as [E|E].
  - rewrite E. unfold xorOf in *. rewrite !Z.lxor_0_r. clear I. Z.div_mod_to_equations. lia.
  - set (t := xorOf (a / 2) (b / 2)) in *. assert (xorOf t (s / 2) <> t).
    { intros K. apply E. transitivity (xorOf t (xorOf t (s / 2))); [|rewrite K]; nimSum. }
    specialize (fun L => I (s / 2) L (a / 2) (b / 2)). fold t in I. Z.div_mod_to_equations. lia.
Qed.

(*@ xor_small *)
Lemma xor_small (a b : Z) :
  a >= 0 /\ (0 <= b /\ b <= 1) -> xorOf a b = (if decide (b = 0) then a else if decide (a mod 2 = 0) then a + 1 else a - 1).
Proof.
  intros [_ B]. assert (b = 0 \/ b = 1) as [-> | ->] by lia; [apply Z.lxor_0_r|].
  rewrite xorByHalves. change (xorOf (a / 2) (1 / 2)) with (Z.lxor (a / 2) 0). rewrite Z.lxor_0_r.
  cbn [decide Z.eqb]. destruct (Z.eqb_spec (a mod 2) 0); Z.div_mod_to_equations; lia.
Qed.

(*@ xor_carries *)
Lemma xor_carries (a b : Z) :
  a >= 0 /\ b >= 0 -> xorOf a b <= a + b /\ (a + b - xorOf a b) mod 4 = (if decide (a mod 2 = 1 /\ b mod 2 = 1) then 2 else 0).
Proof.
  intros [A B]. split.
  - revert b A B. induction a as [a I] using (well_founded_ind (Z.lt_wf 0)). intros b A B.
    destruct (Z.eq_dec a 0) as [->|E]; [easy|]. rewrite xorByHalves.
    specialize (fun L => I (a / 2) L (b / 2)). Z.div_mod_to_equations. lia.
  - rewrite xorByHalves, (xorByHalves (a / 2)).
    match goal with |- context [@decide ?P ?D] => pose proof (@decideSpec P D); destruct (@decide P D) end;
      Z.div_mod_to_equations; lia.
Qed.

(*@ Neighbours *)
(** Two Fibonacci numbers in a row. *)
Inductive Neighbours : Z -> Z -> Prop :=
| firstNeighbours : Neighbours 1 2
| nextNeighbours a b : Neighbours a b -> Neighbours b (a + b).

(*@ neighbourBounds *)
Lemma neighbourBounds a b : Neighbours a b -> 1 <= a < b /\ b <= 2 * a.
Proof. induction 1; lia. Qed.

(*@ neighbourOrder *)
Lemma neighbourOrder a b c d : Neighbours a b -> Neighbours c d ->
  (a = c /\ b = d) \/ (b <= c /\ a + b <= d) \/ (d <= a /\ c + d <= b).
Proof.
  intros H. revert c d. induction H as [|a b H I]; intros c d [|e f K]; try apply neighbourBounds in H;
    try specialize (I e f K); try apply neighbourBounds in K; lia.
Qed.

(*@ floorNeighbours *)
Lemma floorNeighbours x : 1 <= x -> exists b, Neighbours (floorFibonacci x) b /\ floorFibonacci x <= x < b.
Proof.
  intros X. unfold floorFibonacci. pose proof (belowBits (x * x)) as B.
  enough (H : forall c a b, Neighbours a b -> a <= x -> x * x < 2 ^ Z.of_nat c * (a * b) ->
    exists d, Neighbours (lastTerm x c a b) d /\ lastTerm x c a b <= x < d)
    by (apply H; [constructor|lia|nia]).
  clear B. induction c as [|c I]; intros a b N A L; pose proof (neighbourBounds a b N); cbn [lastTerm].
  - exists b. split; trivial. change (2 ^ Z.of_nat 0) with 1 in L. nia.
  - destruct (Z.ltb_spec x b); [eauto|]. apply I; [now constructor|lia|].
    rewrite Nat2Z.inj_succ, Z.pow_succ_r in L by lia. assert (2 * (a * b) <= b * (a + b)) by nia. nia.
Qed.

(*@ fibonacciStep *)
Lemma fibonacciStep a b x : Neighbours a b -> a <= x < b ->
  fibonacciPart x = if x =? a then a else fibonacciPart (x - a).
Proof.
  assert (H : forall c d y, 1 <= y -> y < 2 ^ Z.of_nat c -> y < 2 ^ Z.of_nat d -> partWithin c y = partWithin d y).
  { induction c as [|c I]; intros [|d] y Y; rewrite ?Nat2Z.inj_succ, ?Z.pow_succ_r; try lia. intros C D.
    destruct (floorNeighbours y Y) as (e & N & L). apply neighbourBounds in N. cbn [partWithin].
    destruct (Z.ltb_spec (y - floorFibonacci y) 1); trivial. apply I; lia. }
  intros N X. pose proof (neighbourBounds a b N). destruct (floorNeighbours x) as (e & M & L); [lia|].
  pose proof (neighbourOrder _ _ _ _ N M). pose proof (belowBits x). unfold fibonacciPart.
  rewrite (H _ (S (bitsOf x))) by (rewrite ?Nat2Z.inj_succ, ?Z.pow_succ_r; lia). cbn [partWithin].
  replace (floorFibonacci x) with a by lia. destruct (Z.eqb_spec x a), (Z.ltb_spec (x - a) 1); try lia.
  apply H; auto using belowBits; lia.
Qed.

(*@ fibonacci_whole *)
Lemma fibonacci_whole (n : Z) :
  n >= 1 -> (IsFibonacci n /\ fibonacciPart n = n) \/ (~ IsFibonacci n /\ (1 <= fibonacciPart n /\ fibonacciPart n < n)).
Proof.
  unfold IsFibonacci. induction n as [n I] using (well_founded_ind (Z.lt_wf 0)). intros N.
  destruct (floorNeighbours n) as (b & H & L); [lia|]. rewrite (fibonacciStep _ b n H L).
  apply neighbourBounds in H. specialize (I (n - floorFibonacci n)).
  destruct (Z.eqb_spec n (floorFibonacci n)); lia.
Qed.

(*@ fibonacci_removed *)
Lemma fibonacci_removed (n : Z) :
  n >= 1 /\ fibonacciPart n < n -> fibonacciPart (n - fibonacciPart n) > 2 * fibonacciPart n.
Proof.
  induction n as [n I] using (well_founded_ind (Z.lt_wf 0)). intros [N F]. revert F.
  destruct (floorNeighbours n) as (b & H & L); [lia|]. rewrite (fibonacciStep _ b n H L).
  set (a := floorFibonacci n) in *. clearbody a. pose proof (neighbourBounds a b H).
  destruct (Z.eqb_spec n a); [lia|intros _]. set (r := n - a).
  destruct (fibonacci_whole r) as [[[|F] E]|[_ E]]; try lia; rewrite (fibonacciStep a b) by (trivial; lia).
  - destruct (Z.eqb_spec (n - fibonacciPart r) a); [|lia]. destruct H as [|c d H]; [lia|].
    destruct (floorNeighbours r) as (s & K & R); [lia|]. pose proof (neighbourOrder _ _ _ _ H K).
    apply neighbourBounds in H. lia.
  - destruct (Z.eqb_spec (n - fibonacciPart r) a); [lia|].
    replace (n - fibonacciPart r - a) with (r - fibonacciPart r) by lia. apply I; lia.
Qed.

(*@ fibonacci_below *)
Lemma fibonacci_below (k n : Z) :
  n >= 1 /\ (1 <= k /\ k < fibonacciPart n) -> fibonacciPart (n - k) <= 2 * k.
Proof.
  assert (B : forall x, x >= 1 -> fibonacciPart x <= x) by (intros x X; destruct (fibonacci_whole x X); lia).
  induction n as [n I] using (well_founded_ind (Z.lt_wf 0)). intros [N K]. revert K.
  destruct (floorNeighbours n) as (b & H & L); [lia|]. rewrite (fibonacciStep _ b n H L).
  set (a := floorFibonacci n) in *. clearbody a. pose proof (neighbourBounds a b H).
  destruct (Z.eqb_spec n a) as [->|]; intros K.
  - pose proof (B (a - k)). destruct H as [|c d [|e f H]]; try lia. pose proof (neighbourBounds e f H).
    destruct (Z.le_gt_cases e k); [lia|]. rewrite (fibonacciStep f (e + f)) by (now constructor) || lia.
    destruct (Z.eqb_spec (e + f - k) f); [lia|]. replace (e + f - k - f) with (e - k) by lia.
    apply I; rewrite ?(fibonacciStep e f e), ?Z.eqb_refl; trivial; lia.
  - pose proof (B (n - a)). rewrite (fibonacciStep a b) by (trivial; lia).
    destruct (Z.eqb_spec (n - k) a); [lia|]. replace (n - k - a) with (n - a - k) by lia. apply I; lia.
Qed.

(*@ belowGolden *)
Lemma belowGolden x y : 0 <= x -> 0 <= y -> y <= goldenMultiple x <-> y * y <= y * x + x * x.
Proof.
  intros X Y. unfold goldenMultiple, squareRoot. pose proof (Z.sqrt_nonneg (5 * x * x)).
  transitivity (2 * y - x <= Z.sqrt (5 * x * x)); [Z.div_mod_to_equations; lia|].
  destruct (Z.le_gt_cases 0 (2 * y - x)); [rewrite <- Z.sqrt_le_square|]; nia.
Qed.

(*@ golden_bounds *)
Lemma golden_bounds (x : Z) :
  x >= 0 -> (x = 0 /\ goldenMultiple x = 0) \/ (~ (x = 0) /\ (x <= goldenMultiple x /\ goldenMultiple x < 2 * x)).
Proof.
  intros X. destruct (Z.eq_dec x 0) as [->|E]; [now left|right].
  pose proof (belowGolden x x). pose proof (belowGolden x (2 * x)). assert (0 < x * x) by nia. lia.
Qed.

(*@ golden_increasing *)
Lemma golden_increasing (x y : Z) : 0 <= x /\ x < y -> goldenMultiple x < goldenMultiple y.
Proof.
  intros H. pose proof (golden_bounds x) as B. set (g := goldenMultiple x) in *.
  assert (G : 0 <= g <= 2 * x) by lia. assert (K : g * g <= g * x + x * x) by (apply belowGolden; lia).
  enough (g + 1 <= goldenMultiple y) by lia. apply belowGolden; try lia. clear B. clearbody g.
  assert ((g + 1) * (x + 1) <= (g + 1) * y) by nia. assert ((x + 1) * (x + 1) <= y * y) by nia. lia.
Qed.

(*@ golden_flip *)
Lemma golden_flip (x y : Z) :
  x >= 1 /\ y >= 1 -> (x + y <= goldenMultiple y /\ y > goldenMultiple x) \/ (~ (x + y <= goldenMultiple y) /\ y <= goldenMultiple x).
Proof.
  intros [X Y]. pose proof (belowGolden y (x + y)). pose proof (belowGolden x y).
  enough (y * y <> y * x + x * x) by lia. clear - X Y. revert x X Y.
  induction y as [y I] using (well_founded_ind (Z.lt_wf 0)). intros x X Y E.
  assert (x < y) by nia. apply (I x) with (y - x); lia.
Qed.

(*@ golden_disjoint *)
Lemma golden_disjoint (x y : Z) : x >= 1 /\ y >= 1 -> goldenMultiple x <> goldenMultiple y + y.
Proof. pose proof (golden_flip y x). lia. Qed.

(*@ golden_cover *)
Lemma golden_cover (a : Z) :
  a >= 1 -> goldenMultiple (goldenMultiple a - a + 1) = a \/ goldenMultiple (2 * a - goldenMultiple a) = goldenMultiple a - a.
Proof.
  intros A. pose proof (golden_bounds a). set (s := goldenMultiple a - a).
  replace (2 * a - goldenMultiple a) with (a - s) by lia.
  pose proof (golden_flip (s + 1) a). pose proof (golden_bounds (s + 1)). pose proof (golden_flip s a).
  pose proof (golden_flip (a - s) s). pose proof (golden_flip (a - s) (s + 1)). lia.
Qed.

(*@ small_primes *)
Lemma small_primes (p : Z) : p = 2 \/ p = 3 \/ p = 5 \/ p = 7 -> IsPrime p.
Proof. unfold IsPrime. intuition (subst; easy). Qed.

(*@ small_prime_powers *)
Lemma small_prime_powers (x : Z) :
  x = 2 \/ x = 3 \/ x = 4 \/ x = 5 \/ x = 7 \/ x = 8 \/ x = 9 -> IsPrimePower x.
Proof. unfold IsPrimePower, IsPower. intuition (subst; easy). Qed.

(*@ small_squares *)
Lemma small_squares (x : Z) : x = 0 \/ x = 1 \/ x = 4 \/ x = 9 -> IsSquare x.
Proof. unfold IsSquare. intuition (subst; easy). Qed.

(*@ small_powers *)
Lemma small_powers (x b : Z) : b >= 2 /\ (x = 1 \/ x = b) -> IsPower x b.
Proof.
  intros [B [-> | ->]]; [|rewrite <- (Z.mul_1_r b) at 1; apply power_up; split; trivial];
    apply onePower; lia.
Qed.

(*@ part_of_zero *)
Lemma part_of_zero (n b : Z) : n = 0 /\ b >= 2 -> powerPart n b = 0.
Proof. intros [-> _]. reflexivity. Qed.
