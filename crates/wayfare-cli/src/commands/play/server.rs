//! Serves a site from memory, to this machine only.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use oxhttp::model::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, X_CONTENT_TYPE_OPTIONS};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use oxhttp::{ListeningServer, Server};
use wayfare_runtime::Error;

use super::Site;

/// A shared link contains the port, so a fixed default lets it work on other machines.
const USUAL_PORT: u16 = 8642;
const TEXT: &str = "text/plain; charset=utf-8";

pub fn start(site: Site, port: Option<u16>) -> Result<(SocketAddr, ListeningServer), Error> {
    // The server cannot report the port that it bound, so a free port is found first.
    let free = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr();
    let address = port.map_or_else(|| free(USUAL_PORT).or_else(|_| free(0)), free);
    let server = Server::new(move |request| respond(&site, request));
    address.and_then(|address| Ok((address, server.bind(address).spawn()?))).map_err(|error| {
        Error::bad_input(format!("cannot listen on 127.0.0.1: {error}; give another --port"))
    })
}

fn respond(site: &Site, request: &Request<Body>) -> Response<Body> {
    let name = match request.uri().path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let (status, kind, body) = if !is_for_this_machine(request) {
        (StatusCode::FORBIDDEN, TEXT, Body::from("use the address that wayfare printed\n"))
    } else if request.method() != Method::GET {
        (StatusCode::NOT_IMPLEMENTED, TEXT, Body::empty())
    } else if let Some(bytes) = site.get(name) {
        (StatusCode::OK, media_type(name), bytes.to_vec().into())
    } else {
        (StatusCode::NOT_FOUND, TEXT, Body::from("the playground has no such file\n"))
    };
    Response::builder()
        .status(status)
        .header(CONTENT_TYPE, kind)
        .header(CACHE_CONTROL, "no-store")
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .body(body)
        .expect("the headers are constants")
}

/// Guards against DNS rebinding: a web page could point its own host name at 127.0.0.1 and read the
/// map.
fn is_for_this_machine(request: &Request<Body>) -> bool {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
