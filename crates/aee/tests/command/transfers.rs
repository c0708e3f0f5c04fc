//! An update that meets a changed catalogue, a bad network, a full disk or a kill.

use std::collections::BTreeMap;
use std::path::PathBuf;

use aee_catalogue::FileEntry;

use crate::desktop::eventually;
use crate::publisher::{Publisher, contents, plain};
use crate::sandpit::{Ran, Sandpit};
use crate::server::{Fault, Server, certificate};

/// Version 1 of `maze` is installed and has a save, and the server offers version 2.
struct Scene<'a> {
    pit: &'a Sandpit,
    publisher: Publisher<'a>,
    server: Server,
    before: BTreeMap<PathBuf, Vec<u8>>,
}

fn installed(pit: &Sandpit) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = contents(&pit.path("home/aee"));
    files.retain(|path, _| !path.ends_with("catalogues.toml"));
    files
}

impl<'a> Scene<'a> {
    fn new(pit: &'a Sandpit) -> Self {
        let (mut publisher, server) =
            (Publisher::new(pit, "site", 1), Server::new(pit.path("site")));
        publisher.offer(&plain("maze", "1"));
        pit.run(&format!("catalogue add {}", server.address)).expect(0, &[]);
        pit.run("install maze").expect(0, &["Installed maze 1, from Shelf 1"]);
        pit.write("score", "1234").run("files put maze score").expect(0, &[]);
        publisher.offer(&plain("maze", "2"));
        Self { pit, publisher, server, before: installed(pit) }
    }

    #[track_caller]
    fn assert_whole(&self) {
        assert!(installed(self.pit) == self.before, "the data folder has changed");
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        for command in ["install maze", "update"] {
            self.pit.run(command).expect(2, &[cause]);
            self.assert_whole();
        }
    }

    #[track_caller]
    fn assert_updates(&self) {
        self.pit.run("update").expect(0, &["Installed maze 2 in place of 1, keeping its files"]);
        assert_eq!(self.pit.read("home/aee/files/maze/score"), b"1234");
        self.pit.run("update").expect(0, &["up to date"]);
    }
}

#[test]
fn a_changed_package_or_index_is_refused() {
    let pit = Sandpit::new();
    let scene = Scene::new(&pit);
    let mut package = pit.read("site/maze.aee");
    package[5000] ^= 1;
    pit.write("site/maze.aee", package);
    scene.assert_refused("maze.aee: it has been changed");

    let index = String::from_utf8(pit.read("site/catalogue.toml")).unwrap();
    pit.write("site/catalogue.toml", index.replace("Shelf", "Shell"));
    scene.assert_refused("changed since it was signed");
}

#[test]
fn a_changed_key_is_refused_and_adding_again_does_not_pin_it() {
    let pit = Sandpit::new();
    let scene = Scene::new(&pit);
    let mut usurper = Publisher::new(&pit, "site", 2);
    usurper.offer(&plain("maze", "8")).offer(&plain("maze", "9"));
    let change = format!(
        "key has changed from {} to {}",
        scene.publisher.key.public().fingerprint(),
        usurper.key.public().fingerprint()
    );
    let address = &scene.server.address;
    pit.run(&format!("catalogue add {address}/index.html")).expect(2, &[&change]);
    pit.run("catalogue list").expect(2, &[&change]);
    scene.assert_refused(&change);

    pit.run(&format!("catalogue remove {address}/")).expect(0, &[]);
    pit.run(&format!("catalogue add {address}")).expect(0, &["Added"]);
    pit.run("install maze").expect(2, &["cannot replace"]);
    scene.assert_whole();
}

#[test]
fn an_index_older_than_one_that_was_seen_is_refused() {
    let pit = Sandpit::new();
    let mut scene = Scene::new(&pit);
    let older = pit.read("site/catalogue.toml");
    scene.publisher.offer(&plain("other", "1"));
    pit.run("catalogue list").expect(0, &["other"]);
    pit.write("site/catalogue.toml", older);
    scene.assert_refused("older than");
    pit.run(&format!("catalogue add {}", scene.server.address)).expect(2, &["older than"]);
}

#[test]
fn a_path_that_leaves_the_catalogue_is_never_asked_for() {
    let pit = Sandpit::new();
    let mut scene = Scene::new(&pit);
    let entry = FileEntry::of(&pit.read("site/maze.aee"));
    let elsewhere = format!("{}/maze.aee", scene.server.address);
    scene.server.take_requests();
    for path in ["../maze.aee", "/maze.aee", "a\\..\\maze.aee", "%2e%2e/maze.aee", &elsewhere] {
        scene.publisher.index.titles[0].package = path.into();
        scene.publisher.index.files = [(path.into(), entry.clone())].into();
        scene.publisher.sign();
        scene.assert_refused("leaves the catalogue");
    }
    assert!(scene.server.take_requests().iter().all(|path| path == "/catalogue.toml"));
}

#[test]
fn a_file_is_read_no_further_than_its_declared_size() {
    let pit = Sandpit::new();
    let scene = Scene::new(&pit);
    scene.server.fail(".aee", Fault::Endless);
    scene.assert_refused("larger than");
    scene.server.fail(".toml", Fault::Endless);
    scene.assert_refused("over the limit");
}

#[test]
fn a_cut_connection_a_missing_file_and_endless_redirects_leave_all_as_it_was() {
    let pit = Sandpit::new();
    let scene = Scene::new(&pit);
    for end in [".aee", ".toml"] {
        for (fault, cause) in [
            (Fault::Cut, "the connection was cut"),
            (Fault::Missing, "404"),
            (Fault::Redirect(scene.server.address.clone()), "redirects more than 5 times"),
        ] {
            scene.server.fail(end, fault);
            scene.assert_refused(cause);
        }
    }
    scene.server.mend();
    scene.assert_updates();
}

#[test]
fn a_stall_is_given_up_on() {
    let pit = Sandpit::new();
    let scene = Scene::new(&pit);
    for fault in [Fault::Stall, Fault::Silence] {
        scene.server.fail(".aee", fault);
        let child = pit.command("install maze").env("AEE_TIMEOUT", "400ms").spawn();
        Ran::of(child.unwrap()).expect(2, &["stalled"]);
        scene.assert_whole();
    }
    scene.server.mend();
    scene.assert_updates();
}

#[test]
fn a_redirect_is_followed_and_what_it_leads_to_is_checked() {
    let pit = Sandpit::new();
    let (scene, mirror) = (Scene::new(&pit), Server::new(pit.path("mirror")));
    scene.server.fail(".aee", Fault::Redirect(mirror.address.clone()));
    pit.write("mirror/maze.aee", vec![0; pit.read("site/maze.aee").len()]);
    scene.assert_refused("it has been changed");
    pit.write("mirror/maze.aee", pit.read("site/maze.aee"));
    scene.assert_updates();
    assert_eq!(mirror.take_requests(), ["/maze.aee"; 3]);
}

#[test]
fn https_needs_a_trusted_certificate_and_is_never_left_for_http() {
    let pit = Sandpit::new();
    Publisher::new(&pit, "site", 1).offer(&plain("迷宫", "1"));
    let (secure, open) = (Server::secure(pit.path("")), Server::new(pit.path("")));
    let trusting = |words: &str| {
        Ran::of(pit.command(words).env("SSL_CERT_FILE", certificate()).spawn().unwrap())
    };
    let add = format!("catalogue add {}/site", secure.address);
    let child = pit.command(&add).env_remove("SSL_CERT_FILE").spawn();
    Ran::of(child.unwrap()).expect(2, &["certificate"]);
    trusting(&add).expect(0, &["Added"]);

    secure.fail(".aee", Fault::Redirect(open.address.clone()));
    trusting("install 迷宫").expect(2, &["from https to http"]);
    assert!(open.take_requests().is_empty());
    let entrance = Server::new(pit.path(""));
    entrance.fail(".toml", Fault::Redirect(secure.address.clone()));
    secure.fail(".toml", Fault::Redirect(open.address.clone()));
    trusting(&format!("catalogue add {}/site", entrance.address))
        .expect(2, &["from https to http"]);
    secure.mend();
    trusting("install 迷宫").expect(0, &["Installed 迷宫 1"]);
}

/// A limit on the size of files makes a write fail part way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_all_as_it_was() {
    let pit = Sandpit::new();
    let scene = Scene::new(&pit);
    for blocks in [0, 8] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" install maze");
        let mut command = pit.command_of("sh", "-c");
        let child = command.args([&script, env!("CARGO_BIN_EXE_aee")]).spawn();
        Ran::of(child.unwrap()).expect(2, &["too large"]);
        scene.assert_whole();
        assert_eq!(pit.path("home/aee/tmp").read_dir().unwrap().count(), 0);
    }
    scene.assert_updates();
}

#[test]
fn a_kill_during_the_download_leaves_all_as_it_was() {
    let pit = Sandpit::new();
    let scene = Scene::new(&pit);
    scene.server.fail(".aee", Fault::Stall);
    scene.server.take_requests();
    let mut child = pit.command("install maze").spawn().unwrap();
    eventually("it downloads", || scene.server.take_requests().contains(&"/maze.aee".into()));
    child.kill().and_then(|()| child.wait()).unwrap();
    scene.assert_whole();
    scene.server.mend();
    scene.assert_updates();
}

/// Each kill waits for a half-written file to appear, so that it lands in the middle of the work.
#[test]
fn after_a_kill_during_the_install_the_package_is_old_or_new_and_still_its_catalogues() {
    let pit = Sandpit::new();
    let mut scene = Scene::new(&pit);
    let leftovers = || pit.path("home/aee/tmp").read_dir().unwrap().count();
    let mut interrupted = 0;
    for version in 3..23 {
        scene.publisher.offer(&plain("maze", &version.to_string()));
        pit.run("catalogue list").expect(0, &["[update from"]);
        let (old, before) = (pit.read("home/aee/packages/maze.aee"), leftovers());
        let mut child = pit.command("update").spawn().unwrap();
        while leftovers() == before && child.try_wait().unwrap().is_none() {}
        child.kill().ok();
        child.wait().unwrap();
        interrupted += leftovers() - before;
        let now = pit.read("home/aee/packages/maze.aee");
        assert!(now == old || now == pit.read("site/maze.aee"));
    }
    assert!(interrupted > 0, "no kill came during a write");
    pit.run("update").expect(0, &[]);
    assert!(pit.read("home/aee/packages/maze.aee") == pit.read("site/maze.aee"));
    assert_eq!(pit.read("home/aee/files/maze/score"), b"1234");
}
