//! Downloads, from a stand-in for the hub that each test starts on this machine.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use goldpair_core::error::Result;
use goldpair_embed::{HubSettings, ModelFiles, ModelSource, ModelStep, Watcher};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

const CONFIG: &str = r#"{"model_type": "bert", "hidden_size": 8, "intermediate_size": 16,
    "num_attention_heads": 2, "num_hidden_layers": 1, "hidden_act": "gelu",
    "max_position_embeddings": 16}"#;
const WEIGHT_BYTES: usize = 1_500_000;

fn weights() -> Vec<u8> {
    (0..WEIGHT_BYTES).map(|place| (place % 251) as u8).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum HubBehaviour {
    Sound,
    /// Each answer ends after 600,000 bytes.
    BreaksOff,
    IgnoresRanges,
    Garbles,
    HasOtherArchitecture,
}

struct Hub {
    address: String,
    cache: TempDir,
    /// The head of each request, in lower case.
    requests: Arc<Mutex<Vec<String>>>,
}

impl Hub {
    fn start(habit: HubBehaviour) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            cache: TempDir::new().unwrap(),
            requests: Arc::default(),
        };
        let requests = Arc::clone(&hub.requests);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                loop {
                    let head = read_head(&stream);
                    requests.lock().unwrap().push(head.clone());
                    // As a proxy, it answers what comes through the tunnel itself.
                    if !head.starts_with("connect ") {
                        let _ = stream.write_all(&answer(&head, habit));
                        break;
                    }
                    stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
                }
            }
        });
        hub
    }

    fn fetch(&self, model: &str, variables: &[(&str, &str)], user: &User) -> Result<ModelFiles> {
        let home = self.cache.path().to_str().unwrap();
        let usual = [("HF_ENDPOINT", self.address.as_str()), ("HF_HOME", home)];
        let settings = HubSettings::from_variables(|name| {
            let found = variables
                .iter()
                .chain(&usual)
                .find(|(known, _)| *known == name);
            found.map(|(_, value)| (*value).to_owned())
        });
        ModelFiles::fetch(&ModelSource::Hub(model.into()), &settings, user)
    }

    fn count(&self, words: &str) -> usize {
        let requests = self.requests.lock().unwrap();
        requests.iter().filter(|head| head.contains(words)).count()
    }

    fn cached_weights(&self) -> Option<Vec<u8>> {
        let path = "hub/models--a--b/snapshots/c0ffee/model.safetensors";
        std::fs::read(self.cache.path().join(path)).ok()
    }
}

fn read_head(stream: &TcpStream) -> String {
    let lines = BufReader::new(stream)
        .lines()
        .map_while(std::io::Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    head.join("\n").to_lowercase()
}

/// Like the hub, it redirects small files within itself, and names large ones by their SHA-256.
fn answer(head: &str, habit: HubBehaviour) -> Vec<u8> {
    let start_of = |status: &str, length: usize, more: &str| {
        format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n{more}\r\n")
            .into_bytes()
    };
    let path = head.split(' ').nth(1).unwrap_or_default();
    let file = path.rsplit('/').next().unwrap();
    let mut body = match file {
        _ if !path.contains("/a/b/") => return start_of("401 Unauthorized", 0, ""),
        "config.json" if habit == HubBehaviour::HasOtherArchitecture => {
            CONFIG.replace("bert", "llama").into_bytes()
        }
        "config.json" => CONFIG.into(),
        "tokenizer.json" if !path.contains("/moved/") => {
            return start_of("307 Moved", 0, "location: /moved/a/b/tokenizer.json\r\n");
        }
        "tokenizer.json" => "{}".into(),
        "model.safetensors" => weights(),
        _ => return start_of("404 Not Found", 0, ""),
    };
    let tag: String = Sha256::digest(&body)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let about = format!("etag: \"{tag}\"\r\nx-repo-commit: c0ffee\r\n");
    if head.starts_with("head ") {
        return start_of("200 OK", body.len(), &about);
    }
    if habit == HubBehaviour::Garbles && file == "model.safetensors" {
        body[1000] ^= 1;
    }
    let range = head
        .split_once("range: bytes=")
        .filter(|_| habit != HubBehaviour::IgnoresRanges);
    let from = range.map_or(0, |(_, rest)| {
        rest.split('-').next().unwrap().parse().unwrap()
    });
    let status = if from > 0 {
        "206 Partial Content"
    } else {
        "200 OK"
    };
    let mut bytes = start_of(status, body.len() - from, &about);
    let most = if habit == HubBehaviour::BreaksOff {
        600_000
    } else {
        body.len()
    };
    bytes.extend(body[from..].iter().take(most));
    bytes
}

#[derive(Default)]
struct User {
    stops_after: Option<u64>,
    seen: Mutex<u64>,
    told: Mutex<Vec<String>>,
}

impl Watcher for User {
    fn announce(&self, message: &str) {
        self.told.lock().unwrap().push(message.into());
    }

    fn show(&self, _: ModelStep, done: u64, _: u64) {
        assert!(!self.told.lock().unwrap().is_empty(), "not announced");
        *self.seen.lock().unwrap() = done;
    }

    fn wants_to_stop(&self) -> bool {
        self.stops_after
            .is_some_and(|bytes| *self.seen.lock().unwrap() > bytes)
    }
}

fn problem(fetched: Result<ModelFiles>) -> String {
    fetched.err().expect("an error").problem
}

#[test]
fn a_model_is_announced_and_downloaded_once() {
    let hub = Hub::start(HubBehaviour::Sound);
    let user = User::default();
    let first = hub.fetch("a/b", &[("HF_TOKEN", "secret")], &user).unwrap();
    assert_eq!(hub.cached_weights(), Some(weights()));
    assert_eq!(hub.count("authorization: bearer secret"), hub.count(""));

    let requests = hub.count("");
    let again = hub.fetch("a/b", &[], &user).unwrap();
    assert_eq!(
        (hub.count(""), again.fingerprint),
        (requests, first.fingerprint)
    );
    let told = user.told.lock().unwrap();
    assert!(
        told.len() == 1 && told[0].contains("a/b (2 MB)"),
        "{told:?}"
    );
}

#[test]
fn a_broken_connection_is_taken_up_where_it_ended() {
    let hub = Hub::start(HubBehaviour::BreaksOff);
    hub.fetch("a/b", &[], &User::default()).unwrap();
    assert_eq!(hub.cached_weights(), Some(weights()));
    assert_eq!(
        [hub.count("bytes=600000-"), hub.count("bytes=1200000-")],
        [1, 1]
    );
}

#[test]
fn an_interrupted_download_goes_on_in_the_next_run() {
    for habit in [HubBehaviour::Sound, HubBehaviour::IgnoresRanges] {
        let hub = Hub::start(habit);
        let impatient = User {
            stops_after: Some(300_000),
            ..User::default()
        };
        assert!(hub.fetch("a/b", &[], &impatient).is_err());
        assert_eq!(hub.cached_weights(), None);
        hub.fetch("a/b", &[], &User::default()).unwrap();
        assert_eq!(hub.cached_weights(), Some(weights()));
        assert_eq!(
            hub.count(&format!("bytes={}-", impatient.seen.lock().unwrap())),
            1
        );
    }
}

#[test]
fn damaged_bytes_never_become_the_model() {
    let hub = Hub::start(HubBehaviour::Garbles);
    assert!(problem(hub.fetch("a/b", &[], &User::default())).contains("arrived damaged"));
    assert_eq!(hub.cached_weights(), None);
}

#[test]
fn an_unsuitable_model_is_refused_before_its_weights_are_fetched() {
    let hub = Hub::start(HubBehaviour::HasOtherArchitecture);
    assert!(problem(hub.fetch("a/b", &[], &User::default())).contains("architecture llama"));
    assert_eq!(hub.count("get /a/b/resolve/c0ffee/model"), 0);
}

#[test]
fn a_model_that_cannot_be_had_leaves_nothing_behind() {
    let hub = Hub::start(HubBehaviour::Sound);
    let user = User::default();
    assert!(
        problem(hub.fetch("a/b", &[("HF_HUB_OFFLINE", "1")], &user)).contains("HF_HUB_OFFLINE")
    );
    assert_eq!(hub.count(""), 0);
    assert!(problem(hub.fetch("a/typo", &[], &user)).contains("no model of that name"));

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", silent.local_addr().unwrap());
    let variables = [
        ("HF_ENDPOINT", address.as_str()),
        ("HF_HUB_ETAG_TIMEOUT", "1"),
    ];
    assert!(problem(hub.fetch("a/b", &variables, &user)).contains("cannot download a/b"));
    assert_eq!(std::fs::read_dir(hub.cache.path()).unwrap().count(), 0);
}

#[test]
fn the_proxy_is_used_unless_the_host_is_exempt() {
    for (exempt, is_used) in [("", true), ("other, 127.0.0.1", false)] {
        let [hub, proxy] = [HubBehaviour::Sound; 2].map(Hub::start);
        let variables = [("http_proxy", proxy.address.as_str()), ("no_proxy", exempt)];
        hub.fetch("a/b", &variables, &User::default()).unwrap();
        assert_eq!([proxy.count("") > 0, hub.count("") == 0], [is_used; 2]);
    }
}
