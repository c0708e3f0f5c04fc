//! HTTP and HTTPS.

use std::io::{ErrorKind, Read};
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use aee_tools::disk::{self, At};
use anyhow::{Context, Error, Result, anyhow, ensure};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rustls::crypto::CryptoProvider;
use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{self, Certificate, PemItem, RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy, ResponseExt};

const USUAL_TIMEOUT: Duration = Duration::from_secs(15);
/// A server that sends a byte now and then is given up on after this many timeouts.
const TIMEOUTS_FOR_A_FILE: u32 = 120;
const MAX_REDIRECTS: u32 = 5;
const MAX_CERTIFICATES_BYTES: usize = 4 << 20;
/// Besides all that is not ASCII. A percent sign is left, since an address may be encoded already.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');
const DOWNGRADE: &str = "it redirects from https to http, which is refused";

/// How long a server may be silent.
fn timeout() -> Result<Duration> {
    const LONGEST: Duration = Duration::from_secs(3600);
    let Ok(text) = std::env::var("AEE_TIMEOUT") else { return Ok(USUAL_TIMEOUT) };
    let time = aee_formats::time::parse(&text).map_err(|cause| anyhow!("AEE_TIMEOUT: {cause}"))?;
    Ok(Duration::from_millis(time.0.max(1)).min(LONGEST))
}

/// Mozilla's, unless the user names others in the way that most programs know.
fn authorities() -> Result<RootCerts> {
    let Some(path) = std::env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) else {
        return Ok(RootCerts::WebPki);
    };
    let path = Path::new(&path);
    let pem: Vec<u8> = disk::read(path, MAX_CERTIFICATES_BYTES).context("SSL_CERT_FILE")?;
    let mut certificates: Vec<Certificate<'static>> = Vec::new();
    for item in tls::parse_pem(&pem) {
        if let PemItem::Certificate(certificate) = item.at(path).context("SSL_CERT_FILE")? {
            certificates.push(certificate);
        }
    }
    Ok(RootCerts::new_with_certs(&certificates))
}

fn is_secure(uri: &Uri) -> bool {
    uri.scheme_str() == Some("https")
}

fn is_this_computer(uri: &Uri) -> bool {
    let host: &str = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

fn agent(uri: &Uri) -> Result<Agent> {
    let timeout: Duration = timeout()?;
    #[allow(deprecated, reason = "it lacks post-quantum secrecy, and all that we fetch is public")]
    let ciphers: CryptoProvider = rustls::crypto::ring::default_provider();
    let tls: TlsConfig = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(ciphers))
        .root_certs(authorities()?)
        .build();
    let config = Agent::config_builder()
        .user_agent(concat!("aee/", env!("CARGO_PKG_VERSION")))
        .tls_config(tls)
        .https_only(is_secure(uri))
        .proxy(Proxy::try_from_env().filter(|_| !is_this_computer(uri)))
        .http_status_as_error(false)
        .max_redirects(MAX_REDIRECTS)
        .save_redirect_history(true)
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_per_write(Some(timeout))
        .timeout_per_read(Some(timeout))
        .timeout_global(Some(timeout * TIMEOUTS_FOR_A_FILE));
    Ok(config.build().into())
}

/// The body of a file of the catalogue at `address`.
pub(super) fn get(address: &str, path: &str) -> Result<impl Read + use<>> {
    let encoded: String = utf8_percent_encode(&format!("{address}/{path}"), ESCAPED).to_string();
    let uri: Uri = encoded.parse().context("it is not a web address")?;
    // A cache must not pass off an old index as the latest.
    let request = agent(&uri)?.get(&uri).header("Cache-Control", "no-cache");
    let response: Response<Body> = request.call().map_err(explain)?;
    let hops: &[Uri] = response.get_redirect_history().unwrap_or_default();
    ensure!(hops.iter().skip_while(|hop| !is_secure(hop)).all(is_secure), DOWNGRADE);
    let status: StatusCode = response.status();
    ensure!(status == StatusCode::OK, "the server answered {status}");
    Ok(response.into_body().into_reader())
}

pub(super) fn explain(error: ureq::Error) -> Error {
    use ErrorKind::{ConnectionAborted, ConnectionReset, UnexpectedEof};
    match error {
        ureq::Error::Timeout(_) => anyhow!("the connection stalled, and timed out"),
        ureq::Error::RequireHttpsOnly(_) => anyhow!(DOWNGRADE),
        ureq::Error::TooManyRedirects => anyhow!("it redirects more than {MAX_REDIRECTS} times"),
        ureq::Error::Io(error) => match error.kind() {
            UnexpectedEof | ConnectionReset | ConnectionAborted => {
                anyhow!("the connection was cut")
            }
            _ => error.into(),
        },
        other => other.into(),
    }
}
