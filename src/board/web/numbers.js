// The functions of the rules language, on integers of any size.

/** An error in the rules, or in what the reader typed. */
export class Fault extends Error {}

/** Work that would hold up the page. */
export class TooLarge extends Error {}

let allowance = Infinity;

/** @type {(steps?: number) => void} */
export const spend = (steps = 1) => {
  allowance -= steps;
  if (allowance < 0) throw new TooLarge();
};

/**
 * Does the work within an allowance of its own, which counts towards the one around it.
 * @type {<T>(steps: number, work: () => T) => T}
 */
export const within = (steps, work) => {
  const outer = allowance;
  allowance = steps;
  try {
    return work();
  } finally {
    allowance = outer - (steps - Math.max(allowance, 0));
  }
};

/** @type {(a: bigint, b: bigint) => number} */
export const order = (a, b) => Number(a > b) - Number(a < b);

/** @type {(value: bigint, least: bigint) => bigint} */
const atLeast = (value, least) => {
  if (value < least) throw new Fault(`a number must be at least ${least}, but it is ${value}`);
  return value;
};

/** @type {(n: bigint) => bigint} */
const absolute = (n) => (n < 0n ? -n : n);
/** @type {(n: bigint) => number} */
const bitLength = (n) => absolute(n).toString(16).length * 4;
/** @type {(a: bigint, b: bigint) => bigint} */
export const remainder = (a, b) => ((a % atLeast(b, 1n)) + b) % b;
/** @type {(values: bigint[]) => bigint} */
export const nimSum = (values) => values.reduce((sum, value) => sum ^ atLeast(value, 0n), 0n);

/** @type {(a: bigint, b: bigint) => bigint} */
const gcd = (a, b) => {
  while (b !== 0n) [a, b] = [b, a % b];
  return absolute(a);
};

/** @type {(n: bigint) => bigint} */
const isqrt = (n) => {
  if (atLeast(n, 0n) < 1n << 50n) return BigInt(Math.floor(Math.sqrt(Number(n))));
  let root = 1n << BigInt(bitLength(n) / 2);
  while (root * root > n) root = (root + n / root) / 2n;
  return root;
};

/** @type {(base: bigint, exponent: bigint) => bigint} */
const power = (base, exponent) => {
  if (atLeast(exponent, 0n) > 0n && absolute(base) <= 1n) return base ** (2n - (exponent % 2n));
  if (Number(exponent) * bitLength(base) > 200_000) throw new TooLarge();
  return base ** exponent;
};

/**
 * The leading one first; 0 has one.
 * @type {(n: bigint, base?: bigint) => bigint[]}
 */
export const digits = (n, base = 10n) => {
  const all = [atLeast(n, 0n) % atLeast(base, 2n)];
  while ((n /= base) > 0n) all.push(n % base);
  spend(all.length);
  return all.reverse();
};

/**
 * The Fibonacci numbers from the largest that fits down to 1, with 0 for each that Zeckendorf's sum leaves out.
 * @type {(n: bigint) => bigint[]}
 */
export const zeckendorf = (n) => {
  const places = [];
  for (let [now, next] = [1n, 2n]; now <= atLeast(n, 0n); [now, next] = [next, now + next])
    places.push(now);
  spend(places.length);
  return places.reverse().map((place) => {
    if (place > n) return 0n;
    n -= place;
    return place;
  });
};

/** Miller and Rabin's test is exact with these witnesses, below that bound. */
const WITNESSES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n, 41n];
const EXACT_BELOW = 3_317_044_064_679_887_385_961_981n;

/** @type {(n: bigint) => boolean} */
const isPrime = (n) => {
  if (n < 2n || WITNESSES.some((prime) => n % prime === 0n)) return WITNESSES.includes(n);
  if (n < 43n * 43n) return true;
  const twos = (n - 1n) & -(n - 1n);
  const passes = (/** @type {bigint} */ witness) => {
    let value = 1n;
    for (const bit of digits((n - 1n) / twos, 2n)) value = (value * value * witness ** bit) % n;
    if (value === 1n) return true;
    for (let step = 1n; step < twos; step *= 2n, value = (value * value) % n)
      if (value === n - 1n) return true;
    return false;
  };
  if (!WITNESSES.every(passes)) return false;
  if (n >= EXACT_BELOW) throw new TooLarge();
  return true;
};

/**
 * Some divisor of a composite number: a small one, or else by Pollard's rho.
 * @type {(n: bigint) => bigint}
 */
const properFactor = (n) => {
  const small = WITNESSES.find((prime) => n % prime === 0n);
  if (small) return small;
  for (let shift = 1n; ; shift++) {
    let [slow, fast, factor] = [2n, 2n, 1n];
    while (factor === 1n) {
      spend(10);
      slow = (slow * slow + shift) % n;
      fast = ((fast * fast + shift) ** 2n + shift) % n;
      factor = gcd(slow - fast, n);
    }
    if (factor !== n) return factor;
  }
};

/**
 * In order, with repeats.
 * @type {(n: bigint) => bigint[]}
 */
const primeFactors = (n) => {
  const [primes, parts] = [/** @type {bigint[]} */ ([]), atLeast(n, 0n) > 1n ? [n] : []];
  for (const part of parts) {
    const factor = isPrime(part) ? part : properFactor(part);
    if (factor === part) primes.push(part);
    else parts.push(factor, part / factor);
  }
  return primes.sort(order);
};

/** @type {(n: bigint) => bigint[]} */
const divisors = (n) => {
  const all = new Set(n === 0n ? [] : [1n]);
  for (const prime of primeFactors(n)) {
    spend(all.size);
    for (const divisor of [...all]) all.add(divisor * prime);
  }
  return [...all].sort(order);
};

/** @type {(n: bigint, base: bigint) => bigint} */
const powerPart = (n, base) => {
  const zeros = digits(n, base).reverse().findIndex(Boolean);
  return zeros < 0 ? 0n : base ** BigInt(zeros);
};

/** @type {(n: bigint, base: bigint) => bigint} */
const floorPower = (n, base) => {
  const length = digits(n, base).length;
  return n === 0n ? 0n : base ** BigInt(length - 1);
};

/** @type {(values: bigint[], sign: number) => bigint} */
const extreme = (values, sign) => {
  if (values.length === 0) throw new Fault("an empty set has no least or greatest member");
  return values.reduce((best, value) => (order(value, best) === sign ? value : best));
};

/**
 * Each takes its arguments, or the members of its set.
 * @type {Record<string, (values: bigint[]) => bigint | boolean | bigint[]>}
 */
export const FUNCTIONS = {
  "+": ([a, b]) => a + b,
  "-": ([a, b]) => (b === undefined ? -a : a - b),
  "*": ([a, b]) => a * b,
  "/": ([a, b]) => (a - remainder(a, b)) / b,
  "%": ([a, b]) => remainder(a, b),
  "^": ([a, b]) => power(a, b),
  min: (values) => extreme(values, -1),
  max: (values) => extreme(values, 1),
  sum: (values) => values.reduce((a, b) => a + b, 0n),
  size: (values) => BigInt(values.length),
  xor: nimSum,
  gcd: (values) => values.reduce(gcd),
  abs: ([n]) => absolute(n),
  isqrt: ([n]) => isqrt(n),
  golden: ([n]) => (atLeast(n, 0n) + isqrt(5n * n * n)) / 2n,
  power_part: ([n, base]) => powerPart(n, base),
  floor_power: ([n, base]) => floorPower(n, base),
  odd_part: ([n]) => n && n / powerPart(n, 2n),
  fibonacci_part: ([n]) => zeckendorf(n).filter(Boolean).pop() ?? 0n,
  prime_factor_count: ([n]) => BigInt(primeFactors(n).length),
  least_prime_factor: ([n, modulus]) => {
    if (modulus === undefined) return primeFactors(n)[0] ?? n;
    atLeast(modulus, 2n);
    return primeFactors(n).find((prime) => prime % modulus !== 1n) ?? 0n;
  },
  is_prime: ([n]) => isPrime(n),
  is_square: ([n]) => n >= 0n && isqrt(n) ** 2n === n,
  is_fibonacci: ([n]) => n === 0n || (n > 0n && zeckendorf(n)[0] === n),
  is_power: ([n, base]) => floorPower(absolute(n), base) === n && n > 0n,
  is_prime_power: ([n]) => n > 1n && new Set(primeFactors(n)).size === 1,
  divisors: ([n]) => divisors(n),
  digits: ([n, base]) => digits(n, base),
};

/**
 * A number as a reader types it, such as `7` or `3*10^30 + 7`.
 * @type {(text: string) => bigint}
 */
export const readNumber = (text) => {
  const plain = text.normalize("NFC").replaceAll("−", "-").replaceAll("×", "*");
  if (!/^\s*-?\s*\d+(\s*[-+*^]\s*\d+)*\s*$/.test(plain)) {
    throw new Fault(text.trim() ? `“${text.trim()}” is not a whole number` : "a number is missing");
  }
  const tower = (/** @type {string} */ part) =>
    part
      .split("^")
      .map(BigInt)
      .reduceRight((top, base) => power(base, top));
  const terms = [...plain.replace(/\s/g, "").matchAll(/(-?)([^-+]+)/g)];
  const products = terms.map(([, sign, term]) =>
    term
      .split("*")
      .map(tower)
      .reduce((a, b) => a * b, sign ? -1n : 1n),
  );
  return products.reduce((a, b) => a + b);
};
