//! The functions, where they are sampled, and the error that CUDA's programming guide allows.

use super::Bound::{Absolute, Ulps};
use super::Domain::{self, Binades, Even, Near, Signed, Whole};
use super::{Bound, Function};

const POSITIVE: Domain = Binades(-1074, 1023);
const ANY: Domain = Signed(&POSITIVE);
const SMALL: Domain = Signed(&Binades(-60, -1));
const BELOW_ONE: Domain = Near(1.0, -1.0);

const EXPONENT: &[Domain] = &[
    Even(-2.0, 2.0),
    Even(-150.0, 130.0),
    Even(-1080.0, 1030.0),
    SMALL,
];
const LOGARITHM: &[Domain] = &[Even(0.01, 3.0), POSITIVE, BELOW_ONE, Near(1.0, 1.0)];
const ANGLE: &[Domain] = &[
    Even(-7.0, 7.0),
    Signed(&Binades(0, 40)),
    ANY,
    Near(std::f64::consts::PI, 1.0),
];
const UNIT: &[Domain] = &[
    Even(-0.999, 0.999),
    Even(0.4, 0.9),
    SMALL,
    Signed(&BELOW_ONE),
];
const LINE: &[Domain] = &[Even(-2.0, 2.0), Even(-30.0, 30.0), SMALL, ANY];
const GAUSSIAN: &[Domain] = &[Even(-2.0, 2.0), Even(-15.0, 15.0), Even(-40.0, 40.0), SMALL];
const SCALE: &[Domain] = &[Even(-2.0, 2.0), ANY];
const NEAR_BESSEL: &[Domain] = &[Even(0.01, 7.999), Even(0.01, 3.0), Binades(-100, 0)];
const FAR_BESSEL: &[Domain] = &[Even(8.0, 30.0), Binades(3, 60)];
const FAR: [Bound; 2] = [Absolute(2.2e-6), Absolute(5e-12)];

const fn ulps(
    name: &'static str,
    single: u64,
    double: u64,
    domains: &'static [&'static [Domain]],
) -> Function {
    Function {
        name,
        domains,
        bounds: [Ulps(single), Ulps(double)],
    }
}

const fn far(name: &'static str, domains: &'static [&'static [Domain]]) -> Function {
    Function {
        name,
        domains,
        bounds: FAR,
    }
}

#[rustfmt::skip]
pub const FUNCTIONS: &[Function] = &[
    ulps("exp", 2, 1, &[EXPONENT]),
    ulps("exp2", 2, 1, &[EXPONENT]),
    ulps("exp10", 2, 1, &[&[Even(-2.0, 2.0), Even(-46.0, 39.0), Even(-325.0, 309.0), SMALL]]),
    ulps("expm1", 1, 1, &[EXPONENT]),
    ulps("log", 1, 1, &[LOGARITHM]),
    ulps("log2", 1, 1, &[LOGARITHM]),
    ulps("log10", 2, 1, &[LOGARITHM]),
    ulps("log1p", 1, 1, &[&[Even(-0.99, 2.0), POSITIVE, SMALL, Near(-1.0, 1.0)]]),
    ulps("pow", 4, 2, &[&[Even(0.01, 9.0), Even(0.6, 1.5), Even(0.6, 1.5), POSITIVE], &[Even(-40.0, 40.0), Even(-250.0, 250.0), Even(-2000.0, 2000.0), Even(-1.1, 1.1)]]),
    ulps("sin", 2, 2, &[ANGLE]),
    ulps("cos", 2, 2, &[ANGLE]),
    ulps("tan", 4, 2, &[ANGLE]),
    ulps("sinpi", 1, 2, &[LINE]),
    ulps("cospi", 1, 2, &[LINE]),
    ulps("asin", 2, 2, &[UNIT]),
    ulps("acos", 2, 2, &[UNIT]),
    ulps("atan", 2, 2, &[LINE]),
    ulps("atan2", 3, 2, &[SCALE, SCALE]),
    ulps("sinh", 3, 2, &[EXPONENT]),
    ulps("cosh", 2, 1, &[EXPONENT]),
    ulps("tanh", 2, 1, &[GAUSSIAN]),
    ulps("asinh", 3, 3, &[LINE]),
    ulps("acosh", 4, 3, &[&[Even(1.0, 3.0), Near(1.0, 1.0), Binades(0, 1023)]]),
    ulps("atanh", 3, 2, &[UNIT]),
    ulps("cbrt", 1, 1, &[LINE]),
    ulps("rcbrt", 1, 1, &[LINE]),
    ulps("hypot", 3, 2, &[SCALE; 2]),
    ulps("rhypot", 2, 1, &[SCALE; 2]),
    ulps("norm3d", 3, 2, &[SCALE; 3]),
    ulps("rnorm3d", 2, 1, &[SCALE; 3]),
    ulps("norm4d", 3, 2, &[SCALE; 4]),
    ulps("rnorm4d", 2, 1, &[SCALE; 4]),
    ulps("erf", 2, 2, &[GAUSSIAN]),
    ulps("erfc", 4, 5, &[GAUSSIAN]),
    ulps("erfcx", 4, 4, &[&[Even(-2.0, 2.0), Even(-27.0, 27.0), SMALL, POSITIVE]]),
    ulps("erfinv", 2, 5, &[UNIT]),
    ulps("erfcinv", 4, 6, &[&[Even(0.001, 1.999), Binades(-1074, -1), Near(2.0, -1.0), BELOW_ONE]]),
    ulps("normcdf", 5, 5, &[GAUSSIAN]),
    ulps("normcdfinv", 5, 8, &[&[Even(0.001, 0.999), Binades(-1074, -1), BELOW_ONE, Near(0.5, -1.0)]]),
    // CUDA promises nothing for lgamma between -23 and -2.26, where it has zeros.
    ulps("lgamma", 6, 4, &[&[Even(-2.26, 6.0), Even(-90.0, -23.1), POSITIVE, Near(1.0, 1.0), Near(2.0, -1.0)]]),
    ulps("tgamma", 5, 10, &[&[Even(-6.0, 6.0), Even(-42.0, 36.0), Even(-185.0, 172.0), SMALL]]),
    ulps("j0", 9, 7, &[&[Even(-7.999, 7.999), Near(2.404825557695773, 1.0), Near(5.520078110286311, -1.0)]]),
    ulps("j1", 9, 7, &[&[Even(-7.999, 7.999), Near(3.8317059702075125, 1.0), SMALL]]),
    ulps("y0", 9, 7, &[NEAR_BESSEL]),
    ulps("y1", 9, 7, &[NEAR_BESSEL]),
    far("j0", &[FAR_BESSEL]),
    far("j1", &[FAR_BESSEL]),
    far("y0", &[FAR_BESSEL]),
    far("y1", &[FAR_BESSEL]),
    far("jn", &[&[Whole(0, 12), Whole(128, 128)], &[Even(-20.0, 20.0), Even(60.0, 300.0)]]),
    far("yn", &[&[Whole(0, 12)], &[Even(18.0, 200.0)]]),
    ulps("cyl_bessel_i0", 6, 6, &[&[Even(-12.0, 12.0), Even(-95.0, 95.0), Even(-720.0, 720.0)]]),
    ulps("cyl_bessel_i1", 6, 6, &[&[Even(-12.0, 12.0), Even(-95.0, 95.0), Even(-720.0, 720.0), SMALL]]),
    ulps("fmod", 0, 0, &[&[Even(-99.0, 99.0), ANY], SCALE]),
    ulps("remainder", 0, 0, &[&[Even(-99.0, 99.0), ANY], SCALE]),
    ulps("ldexp", 0, 0, &[SCALE, &[Whole(-160, 160), Whole(-2200, 2200)]]),
];
