//! AES, in the CBC and GCM modes.

use super::{algorithm, bytes, random_bytes};
use crate::runtime::{Args, Exc, Fault, Machine, Member, Result, Value, native};
use aes::cipher::block_padding::Pkcs7;
use aes::cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, KeyInit, KeyIvInit,
};
use aes::{Aes128, Aes192, Aes256};
use aes_gcm::Aes256Gcm;
use aes_gcm::aead::{Aead, Payload};

const BLOCK: usize = 16;
const NONCE: usize = 12;
const MAX_CLEAR_BYTES: usize = 1 << 20;

pub static MEMBERS: &[Member] = &[
    native(
        "static Blob encrypt(String algorithm, Blob key, Blob vector, Blob clear)",
        "AES. GCM takes a null vector.",
        |m, args| {
            let (cipher, clear) = (Cipher::of(args)?, bytes(m, args, 3)?);
            match cipher.given_vector(args)? {
                Some(vector) => cipher.encrypt(vector, clear, &[]).map(Value::from),
                None => cipher.seal(m, clear, &Value::Null),
            }
        },
    ),
    native(
        "static Blob decrypt(String algorithm, Blob key, Blob vector, Blob secret)",
        "The inverse of `encrypt`.",
        |m, args| {
            let (cipher, secret) = (Cipher::of(args)?, bytes(m, args, 3)?);
            match cipher.given_vector(args)? {
                Some(vector) => cipher.decrypt(vector, secret, &[]),
                None => cipher.open(secret, &Value::Null),
            }
        },
    ),
    native(
        "static Blob encryptWithManagedIV(String algorithm, Blob key, Blob clear)",
        "AES, after a random vector.",
        seal,
    ),
    native(
        "static Blob encryptWithManagedIV(String algorithm, Blob key, Blob clear, Blob associated)",
        "AES-GCM with associated data.",
        seal,
    ),
    native(
        "static Blob decryptWithManagedIV(String algorithm, Blob key, Blob secret)",
        "The inverse of `encryptWithManagedIV`.",
        open,
    ),
    native(
        "static Blob decryptWithManagedIV(String algorithm, Blob key, Blob secret, Blob associated)",
        "The same, with associated data.",
        open,
    ),
];

fn seal(machine: &mut Machine, args: Args) -> Result<Value> {
    let clear = bytes(machine, args, 2)?;
    machine.work_on(&args[3])?;
    Cipher::of(args)?.seal(machine, clear, &args[3])
}

fn open(machine: &mut Machine, args: Args) -> Result<Value> {
    machine.work_on(&args[3])?;
    Cipher::of(args)?.open(bytes(machine, args, 2)?, &args[3])
}

fn invalid(message: impl Into<String>) -> Fault {
    Exc::INVALID_PARAMETER.throw(message)
}

struct Cipher<'a> {
    key: &'a [u8],
    is_gcm: bool,
}

impl<'a> Cipher<'a> {
    fn of(args: Args<'a>) -> Result<Cipher<'a>> {
        let name = algorithm(args)?;
        let length = match name.strip_suffix("-CBC").unwrap_or(&name) {
            "AES128" => 16,
            "AES192" => 24,
            "AES256" | "AES256-GCM" => 32,
            _ => {
                return Err(invalid(format!(
                    "Invalid algorithm '{}'. Must be AES128, AES192, AES256 or AES256-GCM.",
                    args[0].str()?
                )));
            }
        };
        match args.required(1)?.blob()? {
            key if key.len() == length => Ok(Cipher { key, is_gcm: name.ends_with("GCM") }),
            _ => Err(invalid(format!("Invalid private key. Must be {length} bytes."))),
        }
    }

    /// `None` for GCM, whose vector is always the platform's to choose.
    fn given_vector(&self, args: Args<'a>) -> Result<Option<&'a [u8]>> {
        if self.is_gcm && args[2].is_null() {
            return Ok(None);
        }
        match args.required(2)?.blob()? {
            _ if self.is_gcm => Err(invalid("Invalid initialization vector. Must be null for GCM.")),
            vector if vector.len() == BLOCK => Ok(Some(vector)),
            _ => Err(invalid("Invalid initialization vector. Must be 16 bytes.")),
        }
    }

    fn associated<'v>(&self, data: &'v Value) -> Result<&'v [u8]> {
        match data.present() {
            Some(_) if !self.is_gcm => Err(invalid("AAD can only be used with AESGCM algorithms.")),
            data => data.map_or(Ok(&[]), Value::blob),
        }
    }

    /// The vector, for GCM after a byte with its length, and then the cipher text.
    fn seal(&self, machine: &mut Machine, clear: &[u8], associated: &Value) -> Result<Value> {
        let vector = random_bytes(machine, if self.is_gcm { NONCE } else { BLOCK });
        let secret = self.encrypt(&vector, clear, self.associated(associated)?)?;
        let length: &[u8] = if self.is_gcm { &[NONCE as u8] } else { &[] };
        Ok([length, &vector, &secret].concat().into())
    }

    fn open(&self, sealed: &[u8], associated: &Value) -> Result<Value> {
        let parts = match self.is_gcm {
            true => sealed.strip_prefix(&[NONCE as u8]).and_then(|rest| rest.split_at_checked(NONCE)),
            false => sealed.split_at_checked(BLOCK),
        };
        let (vector, secret) =
            parts.ok_or_else(|| invalid("Unable to parse the initialization vector from encrypted data."))?;
        self.decrypt(vector, secret, self.associated(associated)?)
    }

    fn encrypt(&self, vector: &[u8], clear: &[u8], aad: &[u8]) -> Result<Vec<u8>> {
        fn cbc<C: BlockCipherEncrypt + KeyInit>(key: &[u8], vector: &[u8], clear: &[u8]) -> Option<Vec<u8>> {
            Some(cbc::Encryptor::<C>::new_from_slices(key, vector).ok()?.encrypt_padded_vec::<Pkcs7>(clear))
        }
        check_size(clear, MAX_CLEAR_BYTES)?;
        let secret = match self.key.len() {
            _ if self.is_gcm => self
                .gcm(vector)
                .and_then(|(gcm, nonce)| gcm.encrypt(&nonce.into(), Payload { msg: clear, aad }).ok()),
            16 => cbc::<Aes128>(self.key, vector, clear),
            24 => cbc::<Aes192>(self.key, vector, clear),
            _ => cbc::<Aes256>(self.key, vector, clear),
        };
        secret.ok_or_else(|| Fault::internal("AES refused a checked key or vector"))
    }

    fn decrypt(&self, vector: &[u8], secret: &[u8], aad: &[u8]) -> Result<Value> {
        fn cbc<C: BlockCipherDecrypt + KeyInit>(key: &[u8], vector: &[u8], secret: &[u8]) -> Option<Vec<u8>> {
            cbc::Decryptor::<C>::new_from_slices(key, vector).ok()?.decrypt_padded_vec::<Pkcs7>(secret).ok()
        }
        check_size(secret, MAX_CLEAR_BYTES + 2 * BLOCK)?;
        let clear = match self.key.len() {
            _ if self.is_gcm => self
                .gcm(vector)
                .and_then(|(gcm, nonce)| gcm.decrypt(&nonce.into(), Payload { msg: secret, aad }).ok()),
            16 => cbc::<Aes128>(self.key, vector, secret),
            24 => cbc::<Aes192>(self.key, vector, secret),
            _ => cbc::<Aes256>(self.key, vector, secret),
        };
        clear.map(Value::from).ok_or_else(|| {
            Exc::SECURITY.throw(match secret.len() % BLOCK {
                _ if self.is_gcm => "Tag mismatch",
                0 => "Given final block not properly padded. Such issues can arise if a bad key is used during decryption.",
                _ => "Input length must be multiple of 16 when decrypting with padded cipher",
            })
        })
    }

    fn gcm(&self, vector: &[u8]) -> Option<(Aes256Gcm, [u8; NONCE])> {
        Aes256Gcm::new_from_slice(self.key).ok().zip(vector.try_into().ok())
    }
}

fn check_size(data: &[u8], limit: usize) -> Result<()> {
    match data.len() {
        size if size > limit => Err(invalid(format!(
            "Invalid data. Input data is {size} bytes, which exceeds the limit of {limit} bytes."
        ))),
        _ => Ok(()),
    }
}
