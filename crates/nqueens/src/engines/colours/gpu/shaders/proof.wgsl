// A driver may end a long loop early, and report nothing. So before each loop, an invocation adds the loop's steps to
// `steps_owed`, and each step takes one off. An invocation that ends with none owed adds the plan's *ticket* to a sum,
// which the host checks. Each submission has a different ticket, so an old plan or an old result cannot pass for a new
// one.

@group(0) @binding(5) var<storage, read_write> results: array<atomic<u32>>;

var<private> steps_owed: u32;

fn prove_finished() {
    add_to_result(FINISHED, select(0u, plan.ticket, steps_owed == 0u));
}
