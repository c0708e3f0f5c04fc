//! A publisher's Ed25519 key.

use std::fmt;
use std::str::FromStr;

use aee_formats::versioned;
use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const FORMAT: u32 = 1;

pub(crate) fn decode<const LENGTH: usize>(text: &str) -> Option<[u8; LENGTH]> {
    STANDARD.decode(text.trim()).ok()?.try_into().ok()
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The half that everyone may have. As text, it is base64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PublicKey([u8; 32]);

impl PublicKey {
    /// What people compare: the first 128 bits of its SHA-256, in eight groups.
    pub fn fingerprint(&self) -> String {
        let digest: String = sha256(&self.0).to_uppercase();
        (0..8).map(|group| &digest[4 * group..][..4]).collect::<Vec<&str>>().join(" ")
    }

    pub(crate) fn has_signed(&self, message: &[u8], signature: &[u8; 64]) -> bool {
        let signature = Signature::from_bytes(signature);
        VerifyingKey::from_bytes(&self.0)
            .is_ok_and(|key| key.verify_strict(message, &signature).is_ok())
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&STANDARD.encode(self.0))
    }
}

impl FromStr for PublicKey {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        decode(text).map(Self).context("a public key is 32 bytes in base64")
    }
}

impl TryFrom<String> for PublicKey {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<PublicKey> for String {
    fn from(key: PublicKey) -> Self {
        key.to_string()
    }
}

/// The half that signs catalogues and licences.
pub struct SecretKey(SigningKey);

#[derive(Deserialize)]
struct KeyFile {
    format: u32,
    public: Option<PublicKey>,
    secret: Option<String>,
}

impl SecretKey {
    /// A new key. The bytes must be the system's own random ones.
    pub fn from_random(bytes: [u8; 32]) -> Self {
        Self(SigningKey::from_bytes(&bytes))
    }

    /// Reads its file. No error quotes a line of that, since errors end up in logs.
    pub fn from_text(text: &str) -> Result<Self> {
        const NOT_A_KEY: &str = "it is not a key that `aee publish` made, or it is damaged";
        let KeyFile { format, public, secret } =
            versioned::parse(text, u32::MAX).ok().context(NOT_A_KEY)?;
        ensure!(format == FORMAT, "it has format {format}, and this aee reads format {FORMAT}");
        let key: Option<Self> = secret.as_deref().and_then(decode).map(Self::from_random);
        key.filter(|key| Some(key.public()) == public).context(NOT_A_KEY)
    }

    /// Its file.
    pub fn to_text(&self) -> String {
        format!(
            "# This signs your catalogue and your licences. Keep it secret, and keep a copy.\n\
             format = {FORMAT}\npublic = \"{}\"\nsecret = \"{}\"\n",
            self.public(),
            STANDARD.encode(self.0.as_bytes())
        )
    }

    /// Its other half.
    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    pub(crate) fn sign(&self, message: &[u8]) -> String {
        STANDARD.encode(self.0.sign(message).to_bytes())
    }
}
