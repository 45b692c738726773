//! The extra compiler flags that are needed on macOS and Windows.

use std::ffi::OsString;

use super::Error;
use super::cache::Cache;
use super::language::Driver;
use crate::exec::{SYSTEM, System};
use crate::model::ByteSize;

/// The largest stack that Apple's linker allows on Arm. It also fits in a 32-bit program.
pub const MAX_LINKED_STACK: ByteSize = ByteSize::mb(512);

/// The flag that sets the stack size to the memory limit. `version` is the compiler's version
/// output.
pub fn stack_flag(
    system: System,
    driver: Driver,
    version: &str,
    memory: ByteSize,
) -> Option<String> {
    // Apple's linker requires a multiple of the page size.
    let bytes = ByteSize::mb(memory.min(MAX_LINKED_STACK).as_mb().max(1)).0;
    let flag = match system {
        System::Linux => return None,
        System::MacOs => format!("-Wl,-stack_size,{bytes:#x}"),
        System::Windows if !version.contains("windows-msvc") => format!("-Wl,--stack,{bytes}"),
        System::Windows if driver == Driver::Cc => format!("-Wl,/STACK:{bytes}"),
        System::Windows => format!("/STACK:{bytes}"),
    };
    Some(match driver {
        Driver::Cc => flag,
        Driver::Rustc => format!("-Clink-arg={flag}"),
    })
}

/// Flags that let C and C++ programs written for Linux build and work.
pub fn c_flags(cache: &Cache) -> Result<Vec<OsString>, Error> {
    Ok(match SYSTEM {
        System::Linux => Vec::new(),
        // With `-idirafter`, a compiler that already has this header uses its version.
        System::MacOs => {
            let header = cache.store("bits/stdc++.h", include_bytes!("stdc++.h"))?;
            let folder = header.ancestors().nth(2).unwrap_or(&header);
            vec!["-idirafter".into(), folder.into()]
        }
        // A testlib validator would otherwise require CR LF line endings.
        System::Windows => vec!["-DFOR_LINUX".into()],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_gets_the_stack_size_in_its_syntax() {
        let (gnu, msvc) = (
            "host: x86_64-pc-windows-gnu",
            "host: x86_64-pc-windows-msvc",
        );
        for (system, driver, version, kilobytes, flag) in [
            (
                System::Windows,
                Driver::Cc,
                gnu,
                2048,
                "-Wl,--stack,2097152",
            ),
            (
                System::Windows,
                Driver::Cc,
                msvc,
                2048,
                "-Wl,/STACK:2097152",
            ),
            (
                System::Windows,
                Driver::Rustc,
                gnu,
                1,
                "-Clink-arg=-Wl,--stack,1048576",
            ),
            (
                System::Windows,
                Driver::Rustc,
                msvc,
                2048,
                "-Clink-arg=/STACK:2097152",
            ),
            (
                System::MacOs,
                Driver::Cc,
                "",
                2049,
                "-Wl,-stack_size,0x200000",
            ),
            (
                System::MacOs,
                Driver::Cc,
                "",
                1 << 20,
                "-Wl,-stack_size,0x20000000",
            ),
        ] {
            let made = stack_flag(system, driver, version, ByteSize::kb(kilobytes));
            assert_eq!(made.as_deref(), Some(flag));
        }
    }
}
