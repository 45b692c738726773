//! What a contestant uses: templates, programs without flags, samples, the last counterexample.

mod templates;
