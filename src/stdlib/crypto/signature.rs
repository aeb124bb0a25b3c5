//! RSA and ECDSA signatures.

use super::digest::digest;
use super::{algorithm, bytes};
use crate::runtime::{Args, Exc, Fault, Machine, Member, Result, Value, native};
use p256::ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use p256::ecdsa::{Signature, SigningKey, VerifyingKey};
use rsa::pkcs8::der::Decode;
use rsa::pkcs8::{DecodePrivateKey, DecodePublicKey, SubjectPublicKeyInfoRef};
use rsa::{BoxedUint, Pkcs1v15Sign, PrivateKey, PublicKey, pkcs1};
use sha1::Sha1;
use sha2::{Sha256, Sha384, Sha512};
use std::ops::RangeInclusive;

const SIGNATURE_STEPS: usize = 10_000;
/// What Java takes. The rsa crate reads only 1,024 to 8,192 bits unless it is told otherwise.
const RSA_BITS: RangeInclusive<usize> = 512..=16_384;
/// More than an RSA key of 16,384 bits takes.
const LONGEST_KEY_BYTES: usize = 10_000;
/// The encoded object identifiers of the curves P-384 and P-521 start so.
const OTHER_CURVES: [u8; 6] = [0x06, 0x05, 0x2b, 0x81, 0x04, 0x00];

pub static MEMBERS: &[Member] = &[
    native(
        "static Blob sign(String algorithm, Blob input, Blob privateKey)",
        "RSA, or ECDSA on P-256, with a PKCS #8 key.",
        sign,
    ),
    native(
        "static Boolean verify(String algorithm, Blob input, Blob signature, Blob publicKey)",
        "Checks a signature with an X.509 public key.",
        verify,
    ),
];

enum Scheme {
    Rsa(Pkcs1v15Sign),
    /// If not DER, the signature is its two numbers side by side.
    Ecdsa {
        is_der: bool,
    },
}

/// The scheme that the first argument names, and the digest of the second.
fn scheme(machine: &mut Machine, args: Args) -> Result<(Scheme, Vec<u8>)> {
    let name = algorithm(args)?;
    let unknown = || Exc::SECURITY.throw(format!("Unrecognized algorithm: {name}"));
    let parts: Vec<&str> = name.split('-').collect();
    let scheme = match parts[..] {
        ["RSA"] | ["RSA", "SHA1"] => Scheme::Rsa(Pkcs1v15Sign::new::<Sha1>()),
        ["RSA", "SHA256"] => Scheme::Rsa(Pkcs1v15Sign::new::<Sha256>()),
        ["RSA", "SHA384"] => Scheme::Rsa(Pkcs1v15Sign::new::<Sha384>()),
        ["RSA", "SHA512"] => Scheme::Rsa(Pkcs1v15Sign::new::<Sha512>()),
        ["ECDSA", "SHA256" | "SHA384" | "SHA512"] => Scheme::Ecdsa { is_der: true },
        ["ECDSA", "SHA256" | "SHA384" | "SHA512", "PLAIN" | "P1363"] => Scheme::Ecdsa { is_der: false },
        _ => return Err(unknown()),
    };
    Ok((scheme, digest(parts.get(1).unwrap_or(&"SHA1"), bytes(machine, args, 1)?).ok_or_else(unknown)?))
}

/// A key argument, with the time to use it counted. For RSA that goes with the cube of its length.
fn key<'a>(machine: &mut Machine, args: Args<'a>, index: usize) -> Result<&'a [u8]> {
    let key = bytes(machine, args, index)?;
    if key.len() > LONGEST_KEY_BYTES {
        return Err(bad_key(key));
    }
    machine.work(SIGNATURE_STEPS.max((key.len() / 56).pow(3)))?;
    Ok(key)
}

fn bad_key(key: &[u8]) -> Fault {
    if key.windows(OTHER_CURVES.len()).take(32).any(|window| window == OTHER_CURVES) {
        return Fault::unsupported("ECDSA on a curve other than P-256");
    }
    Exc::SECURITY.throw("Invalid Crypto Key")
}

fn sign(machine: &mut Machine, args: Args) -> Result<Value> {
    let ((scheme, hash), key) = (scheme(machine, args)?, key(machine, args, 2)?);
    let signature = match scheme {
        Scheme::Rsa(padding) => {
            PrivateKey::from_pkcs8_der(key).ok().and_then(|key| key.sign(padding, &hash).ok())
        }
        Scheme::Ecdsa { is_der } => {
            let signature: Option<Signature> =
                SigningKey::from_pkcs8_der(key).ok().and_then(|key| key.sign_prehash(&hash).ok());
            signature.map(
                |signature| if is_der { signature.to_der().as_bytes().to_vec() } else { signature.to_vec() },
            )
        }
    };
    signature.map(Value::from).ok_or_else(|| bad_key(key))
}

fn verify(machine: &mut Machine, args: Args) -> Result<Value> {
    let (scheme, hash) = scheme(machine, args)?;
    let (signature, key) = (bytes(machine, args, 2)?, key(machine, args, 3)?);
    let is_right = match scheme {
        Scheme::Rsa(padding) => rsa_public_key(key).map(|key| key.verify(padding, &hash, signature).is_ok()),
        Scheme::Ecdsa { is_der } => VerifyingKey::from_public_key_der(key).ok().map(|key| {
            let signature =
                if is_der { Signature::from_der(signature) } else { Signature::from_slice(signature) };
            signature.is_ok_and(|signature| key.verify_prehash(&hash, &signature).is_ok())
        }),
    };
    is_right.map(Value::from).ok_or_else(|| bad_key(key))
}

fn rsa_public_key(der: &[u8]) -> Option<PublicKey> {
    let info = SubjectPublicKeyInfoRef::from_der(der).ok()?;
    info.algorithm.assert_algorithm_oid(pkcs1::ALGORITHM_OID).ok()?;
    let key = pkcs1::RsaPublicKeyRef::from_der(info.subject_public_key.as_bytes()?).ok()?;
    let [modulus, exponent] =
        [key.modulus, key.public_exponent].map(|number| BoxedUint::from_be_slice_vartime(number.as_bytes()));
    PublicKey::new_with_size_limits(modulus, exponent, RSA_BITS).ok()
}
