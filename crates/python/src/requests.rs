//! A function for each request. The public functions of the same names have their documentation.

use anstream::adapter::strip_str;
use primepath_algos::audit::{Card, Grade, Mark, View};
use primepath_algos::search::Reason;
use primepath_algos::{Answer, Bug, Verdict};
use primepath_api::compare::{Measure, Pairs};
use primepath_api::draw::Fault;
use primepath_api::{self as api, Error, Note, RowSink};
use primepath_report::audit::{Rerun, counterexamples};
use primepath_report::text::printable;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde_json::json;

use crate::arguments::{Ends, Entrant, Sample, Settings, order};
use crate::call::Call;
use crate::exceptions::{bad_input, exception, limit_exception};
use crate::rows::{Collector, Rows};
use crate::system::{VOCABULARY, run_uncancellable};

/// The arguments of `Report.of` in `_results.py`.
#[derive(IntoPyObject)]
pub struct Report {
    text: String,
    details: String,
    json: String,
    counterexamples: Vec<Counterexample>,
}

/// The dict of the same name in `_native.pyi`.
#[derive(IntoPyObject)]
struct Counterexample {
    check: &'static str,
    ends: (u64, u64),
    is_endless: bool,
}

/// Those of `Replay.of`.
#[derive(IntoPyObject)]
pub struct Replay {
    html: String,
    svg: String,
    faults: Vec<String>,
}

/// A list of ints, or a string.
#[derive(IntoPyObject)]
pub enum LadderOrReason {
    Ladder(Vec<u64>),
    /// Why there is none.
    Reason(String),
}

#[pyfunction]
pub fn ladder(
    py: Python,
    ends: Ends,
    solvers: Vec<Entrant>,
    settings: Settings,
) -> PyResult<LadderOrReason> {
    let call = Call::new(py, solvers, &settings)?;
    let request = api::solve::Request {
        query: call.query(&ends)?,
        solvers: &call.solvers,
        limits: call.limits,
        shows_counts: false,
    };
    let solved = match call.run(py, || api::solve(&request, call.caller.listener()))? {
        Ok(solved) => solved,
        // The user's own exception says more than our account of it.
        Err(Error::Bug(bug)) if bug.verdict == Verdict::Crash => {
            return Err(call.raised().unwrap_or_else(|| exception(bug.into())));
        }
        Err(error) => return Err(exception(error)),
    };
    if let Some(stop) = &solved.stopped {
        return Err(limit_exception(stop));
    }
    match solved.check.answer() {
        Answer::Impossible(reason @ Reason::Unconfirmed { .. }) => {
            Err(PyRuntimeError::new_err(reason.to_string()))
        }
        Answer::Impossible(reason) => Ok(LadderOrReason::Reason(reason.to_string())),
        Answer::Found(ladder) => Ok(LadderOrReason::Ladder(ladder.primes().to_vec())),
        Answer::Stopped(_) => unreachable!("a stop has been raised"),
    }
}

#[pyfunction]
pub fn check(
    py: Python,
    solver: Entrant,
    like: Option<&str>,
    sample: Sample,
    settings: Settings,
) -> PyResult<Report> {
    let call = Call::new(py, vec![solver], &settings)?;
    let request = api::check::Request {
        solver: call.only_solver()?,
        like: like.map(order).transpose()?,
        graphs: &api::check::Graphs::new(call.rules, sample.digits).map_err(exception)?,
        pairs: sample.count,
        seed: sample.seed,
        limits: call.limits,
    };
    let work = || api::check(&request, call.caller.listener());
    let mut audited =
        if call.has_functions() { call.run_with_lock(py, work)? } else { call.run(py, work)? };
    add_tracebacks(&mut audited.card, &call);
    let counterexamples = counterexamples(&audited.card).into_iter().map(|found| Counterexample {
        check: found.check.key(),
        ends: found.query.ends(),
        is_endless: found.view == View::EndlessTrace,
    });
    let report = audited.report(None, &VOCABULARY, Some(Rerun::Python));
    Ok(Report {
        text: printable(&report.text),
        details: printable(&report.summary),
        json: json!(report).to_string(),
        counterexamples: counterexamples.collect(),
    })
}

/// Shows where a function was when it failed a check by reaching a limit.
fn add_tracebacks(card: &mut Card, call: &Call) {
    for check in card.failed() {
        if let Mark { grade: Grade::Fail(verdict), finding: Some(finding) } = &mut card[check]
            && verdict.is_at_limit()
            && let Some(traceback) = finding.query.and_then(|query| call.stopped_at(query.ends()))
        {
            finding.fact += &format!("\nIt was stopped here:{traceback}");
        }
    }
}

/// `pairs` is a list of them, or a [`Sample`].
#[pyfunction]
pub fn compare(
    py: Python,
    solvers: Vec<Entrant>,
    pairs: &Bound<PyAny>,
    each: bool,
    settings: Settings,
) -> PyResult<Rows> {
    let call = Call::new(py, solvers, &settings)?;
    let request = api::compare::Request {
        solvers: &call.solvers,
        pairs: read_pairs(&call, pairs)?,
        measure: Measure::Work,
        by_steps: false,
        limits: call.limits,
    };
    let mut rows = Rows::default();
    let mut collector = Collector { rows: &mut rows, caller: &call.caller };
    let each_pair: Option<&mut dyn RowSink> = if each { Some(&mut collector) } else { None };
    let compared = call
        .run(py, || api::compare(&request, call.caller.listener(), each_pair))?
        .map_err(exception)?;

    if !each {
        rows.text = compared.results.text();
        for record in compared.results.records() {
            rows.json += &format!("{}\n", json!(record));
        }
    }
    rows.notes = compared.notes;
    rows.faults.extend(compared.wrong.iter().map(bug_in_words));
    rows.faults.extend(compared.stopped.iter().map(note_in_words));
    Ok(rows)
}

fn read_pairs(call: &Call, pairs: &Bound<PyAny>) -> PyResult<Pairs> {
    if let Ok(list) = pairs.cast::<PyList>() {
        let mut queries = Vec::new();
        for ends in list {
            pairs.py().check_signals()?;
            queries.push(call.query(&ends.extract()?)?);
        }
        return Ok(Pairs::Listed(queries));
    }
    let sample: Sample = pairs.extract()?;
    let mut spaces = Vec::new();
    for digits in sample.digits {
        spaces.push(call.rules.space(digits).map_err(bad_input)?);
    }
    Ok(Pairs::Random(api::compare::Sample {
        spaces,
        steps: Default::default(),
        count: sample.count.ok_or_else(|| bad_input("a race needs a number of pairs"))?,
        seed: sample.seed,
    }))
}

#[pyfunction]
pub fn trace(py: Python, ends: Ends, solver: Entrant, settings: Settings) -> PyResult<Rows> {
    let call = Call::new(py, vec![solver], &settings)?;
    let request = api::trace::Request {
        query: call.query(&ends)?,
        solver: call.only_solver()?,
        limits: call.limits,
    };
    let mut rows = Rows::default();
    let mut collector = Collector { rows: &mut rows, caller: &call.caller };
    match call.run(py, || api::trace(&request, call.caller.listener(), &mut collector))? {
        Ok(traced) => {
            rows.text += &format!("\n{}", strip_str(&traced.ending));
            rows.notes = traced.notes;
            rows.faults.extend(traced.too_long.iter().map(bug_in_words));
            if let Some(stop) = traced.stopped {
                rows.faults.push(note_in_words(&stop.note));
            }
        }
        Err(bug) => rows.faults.push(bug_in_words(&bug)),
    }
    Ok(rows)
}

/// `written` is this call, for the page to show.
#[pyfunction]
pub fn draw(
    py: Python,
    ends: Ends,
    solvers: Vec<Entrant>,
    written: String,
    settings: Settings,
) -> PyResult<Replay> {
    let call = Call::new(py, solvers, &settings)?;
    let request = api::draw::Request {
        query: call.query(&ends)?,
        solvers: &call.solvers,
        limits: call.limits,
    };
    let drawn = call.run(py, || api::draw(&request, call.caller.listener()))?.map_err(exception)?;
    let render = move || {
        Ok(Replay {
            html: drawn.html(&written)?,
            svg: drawn.svg()?,
            faults: drawn.faults.iter().map(fault_in_words).collect(),
        })
    };
    let rendered = call.run(py, || run_uncancellable(&call.caller, render))?;
    rendered?.map_err(exception)
}

fn fault_in_words(fault: &Fault) -> String {
    match fault {
        Fault::Wrong(bug) => bug_in_words(bug),
        Fault::Stopped(note) => note_in_words(note),
    }
}

fn bug_in_words(bug: &Bug) -> String {
    printable(&bug.to_string())
}

fn note_in_words(note: &Note) -> String {
    printable(&note.in_words(&VOCABULARY))
}
