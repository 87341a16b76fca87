fn main() {
    println!("cargo::rustc-env=THREAT_BUILD=0.1.0");
    println!("cargo::rerun-if-changed=build.rs");
}
