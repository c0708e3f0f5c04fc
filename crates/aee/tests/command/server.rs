//! A web server on loopback, which serves a folder and can be told to misbehave.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::sandpit::source_tree;

#[derive(Clone)]
pub enum Fault {
    /// Closes the connection half way through the body.
    Cut,
    /// Goes silent half way through the body.
    Stall,
    /// Never answers.
    Silence,
    Missing,
    /// Sends the file, and then zeros for as long as they are taken.
    Endless,
    /// To the same path under this address.
    Redirect(String),
}

#[derive(Default)]
struct Shared {
    /// By the end of the path.
    faults: BTreeMap<&'static str, Fault>,
    requests: Vec<String>,
}

pub struct Server {
    pub address: String,
    shared: Arc<Mutex<Shared>>,
}

/// It holds a certificate for 127.0.0.1 and its key, which guards nothing.
pub fn certificate() -> PathBuf {
    source_tree().join("tests/fixtures/loopback.pem")
}

fn answer(mut stream: impl Read + Write, root: &Path, shared: &Mutex<Shared>) -> io::Result<()> {
    let head = BufReader::new(&mut stream).lines().map_while(Result::ok);
    let head: Vec<String> = head.take_while(|line| !line.is_empty()).collect();
    let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
    let path = percent_encoding::percent_decode_str(target).decode_utf8_lossy();
    let mut shared = shared.lock().unwrap();
    shared.requests.push(path.to_string());
    let fault = shared.faults.iter().find(|(end, _)| path.ends_with(*end)).map(|it| it.1.clone());
    drop(shared);
    let mut send = |status: &str, length: usize, body: &[u8]| -> io::Result<()> {
        let head = format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close");
        stream.write_all(&[head.as_bytes(), b"\r\n\r\n", body].concat())?;
        stream.flush()
    };
    match (fault, std::fs::read(root.join(&path[1..]))) {
        (Some(Fault::Redirect(to)), _) => {
            send(&format!("302 Found\r\nLocation: {to}{target}"), 0, &[])
        }
        (Some(Fault::Missing), _) | (_, Err(_)) => send("404 Not Found", 0, &[]),
        (None, Ok(body)) => send("200 OK", body.len(), &body),
        (Some(Fault::Cut), Ok(body)) => send("200 OK", body.len(), &body[..body.len() / 2]),
        (Some(Fault::Stall), Ok(body)) => {
            send("200 OK", body.len(), &body[..body.len() / 2])?;
            stream.read(&mut [0]).map(drop)
        }
        (Some(Fault::Silence), _) => stream.read(&mut [0]).map(drop),
        (Some(Fault::Endless), Ok(body)) => {
            send("200 OK", 1 << 40, &body)?;
            io::copy(&mut io::repeat(0), &mut stream).map(drop)
        }
    }
}

impl Server {
    pub fn new(root: PathBuf) -> Self {
        Self::start(root, None)
    }

    pub fn secure(root: PathBuf) -> Self {
        let chain = vec![CertificateDer::from_pem_file(certificate()).unwrap()];
        let key = PrivateKeyDer::from_pem_file(certificate()).unwrap();
        #[allow(deprecated, reason = "it takes the one provider that `aee` is built with")]
        let config = ServerConfig::builder().with_no_client_auth().with_single_cert(chain, key);
        Self::start(root, Some(Arc::new(config.unwrap())))
    }

    fn start(root: PathBuf, tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let address = format!("{scheme}://{}", listener.local_addr().unwrap());
        let server = Self { address, shared: Arc::default() };
        let shared = server.shared.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (root, shared, tls) = (root.clone(), shared.clone(), tls.clone());
                std::thread::spawn(move || match tls.map(ServerConnection::new) {
                    Some(tls) => answer(StreamOwned::new(tls.unwrap(), stream), &root, &shared),
                    None => answer(stream, &root, &shared),
                });
            }
        });
        server
    }

    /// For each path that ends so.
    pub fn fail(&self, end: &'static str, fault: Fault) {
        self.shared.lock().unwrap().faults.insert(end, fault);
    }

    pub fn mend(&self) {
        self.shared.lock().unwrap().faults.clear();
    }

    /// The paths that were asked for since the last call.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.lock().unwrap().requests)
    }
}
