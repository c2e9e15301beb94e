(* The functions of the rules language. A script holds only those that it calls. *)

(*@ countUp *)
Fixpoint countUp (a : Z) (c : nat) : list Z :=
  match c with O => [] | S d => a :: countUp (a + 1) d end.

(*@ fromTo *)
(** a, a + 1, ..., b. *)
Definition fromTo (a b : Z) : list Z := countUp a (Z.to_nat (b - a + 1)).

(*@ forEach *)
(** The lists that f gives for the members of l, joined. *)
Definition forEach {A} (l : list Z) (f : Z -> list A) : list A := flat_map f l.

(*@ itemAt *)
(** Items are counted from 0. *)
Definition itemAt (l : list Z) (i : Z) : Z := nth (Z.to_nat i) l 0.

(*@ withItem *)
(** The list l, with v in place of item i. *)
Definition withItem (l : list Z) (i v : Z) : list Z :=
  firstn (Z.to_nat i) l ++ v :: skipn (S (Z.to_nat i)) l.

(*@ copiesOf *)
Definition copiesOf (v c : Z) : list Z := List.repeat v (Z.to_nat c).

(*@ toPower *)
(** x ^ e, by repeated squaring. *)
Definition toPower (x e : Z) : Z := match e with Zpos d => Pos.iter_op Z.mul d x | _ => 1 end.

(*@ absOf *)
Definition absOf (x : Z) : Z := Z.max x (- x).

(*@ squareRoot *)
(** Rounded down. *)
Definition squareRoot (x : Z) : Z := Z.sqrt x.

(*@ gcdOf *)
Definition gcdOf (x y : Z) : Z := Z.gcd x y.

(*@ xorOf *)
Definition xorOf (x y : Z) : Z := Z.lxor x y.

(*@ leastOf *)
Definition leastOf (l : list Z) : Z := fold_left Z.min l (hd 0 l).

(*@ greatestOf *)
Definition greatestOf (l : list Z) : Z := fold_left Z.max l (hd 0 l).

(*@ sumOf *)
Definition sumOf (l : list Z) : Z := fold_left Z.add l 0.

(*@ sizeOfList *)
Definition sizeOfList (l : list Z) : Z := Zlength l.

(*@ smallDivisors *)
(** The positive divisors of x up to its square root. *)
Definition smallDivisors (x : Z) : list Z := filter (fun d => x mod d =? 0) (fromTo 1 (Z.sqrt x)).

(*@ divisorsOf *)
(** Each positive divisor once; none for 0. *)
Definition divisorsOf (x : Z) : list Z :=
  forEach (smallDivisors x) (fun d => if d * d =? x then [d] else [d; x / d]).

(*@ digitsOf *)
(** The digits of x in base b, the leading one in front. There are no more than x has bits. *)
Definition digitsOf (x b : Z) : list Z :=
  (fix digitsFrom (c : nat) (y : Z) (l : list Z) : list Z :=
     match c with
     | S d => if y <? b then y :: l else digitsFrom d (y / b) (y mod b :: l)
     | O => y :: l
     end) (Z.to_nat (Z.log2 x)) x [].

(*@ IsPrime *)
Definition IsPrime (x : Z) : Prop := 2 <= x /\ Zlength (smallDivisors x) = 1.

(*@ IsSquare *)
Definition IsSquare (x : Z) : Prop := Z.sqrt x * Z.sqrt x = x.

(*@ IsFibonacci *)
(** 0, 1, 1, 2, 3, 5, ... at least doubles in two steps, so these terms go past x. *)
Definition IsFibonacci (x : Z) : Prop :=
  In x ((fix termsFrom (c : nat) (a b : Z) : list Z :=
           match c with O => [] | S d => a :: termsFrom d b (a + b) end)
        (Z.to_nat (2 * Z.log2 x + 4)) 0 1).

(*@ IsPower *)
(** Among 1, b, b * b, ...; the base b is at least 2. *)
Definition IsPower (x b : Z) : Prop := In x (map (Z.pow b) (fromTo 0 (Z.log2 x / Z.log2 b))).

(*@ powerPart *)
(** The greatest power of b that divides x, and 0 for 0. The base b is at least 2. *)
Definition powerPart (x b : Z) : Z :=
  if x =? 0 then 0
  else Nat.iter (Z.to_nat (Z.log2 x)) (fun y => if x mod (y * b) =? 0 then y * b else y) 1.

(*@ oddPart *)
(** x without its factors 2, and 0 for 0. *)
Definition oddPart (x : Z) : Z := x / powerPart x 2.

(*@ floorPower *)
(** The greatest power of b that is at most x, and 0 for 0. The base b is at least 2. *)
Definition floorPower (x b : Z) : Z :=
  hd 0 (filter (fun y => (y <=? x) && (x <? b * y)) (map (Z.pow b) (fromTo 0 (Z.log2 x)))).

(*@ leastPrimeFactor *)
(** It is x itself for 0 and 1. *)
Definition leastPrimeFactor (x : Z) : Z :=
  match find (fun d => x mod d =? 0) (fromTo 2 (Z.sqrt x)) with Some d => d | None => x end.

(*@ primeFactors *)
(** In order, with repeats. There are no more than x has bits. *)
Definition primeFactors (x : Z) : list Z :=
  (fix factorsWithin (c : nat) (y : Z) : list Z :=
     match c with
     | S d => if y <? 2 then [] else let q := leastPrimeFactor y in q :: factorsWithin d (y / q)
     | O => []
     end) (Z.to_nat (Z.log2 x)) x.

(*@ primeFactorCount *)
Definition primeFactorCount (x : Z) : Z := Zlength (primeFactors x).

(*@ primeFactorNotOne *)
(** The least prime factor of x that is not 1 modulo m, or 0 if there is none. *)
Definition primeFactorNotOne (x m : Z) : Z :=
  hd 0 (filter (fun q => negb (q mod m =? 1)) (primeFactors x)).

(*@ IsPrimePower *)
Definition IsPrimePower (x : Z) : Prop := 2 <= x /\ IsPower x (leastPrimeFactor x).

(*@ fibonacciPart *)
(** The last term when x is written as a sum of Fibonacci numbers, greedily. It is 0 for 0. *)
Definition fibonacciPart (x : Z) : Z :=
  snd ((fix restAndTerm (c : nat) (a b : Z) : Z * Z :=
          match c with
          | O => (x, 0)
          | S d => let (r, t) := restAndTerm d b (a + b) in if a <=? r then (r - a, a) else (r, t)
          end) (Z.to_nat (2 * Z.log2 x + 2)) 1 2).

(*@ goldenMultiple *)
(** x times the golden ratio, rounded down. *)
Definition goldenMultiple (x : Z) : Z := (x + squareRoot (5 * x * x)) / 2.

(*@ withHeap *)
(** Puts a heap in its place among heaps that are listed largest first. *)
Fixpoint withHeap (x : Z) (l : list Z) : list Z :=
  match l with [] => [x] | y :: m => if x <? y then y :: withHeap x m else x :: l end.

(*@ withHeaps *)
(** The heaps l, and those of m that are not empty. *)
Definition withHeaps (l m : list Z) : list Z :=
  fold_right (fun x r => if x =? 0 then r else withHeap x r) l m.

(*@ withoutHeap *)
(** The heaps l, less one of size x. *)
Fixpoint withoutHeap (x : Z) (l : list Z) : list Z :=
  match l with [] => [] | y :: m => if x =? y then m else y :: withoutHeap x m end.
