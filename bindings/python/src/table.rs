//! Tables, and totals that add up.

use std::collections::BTreeMap;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::{RecordBatch, RecordBatchIterator};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyList, PyType};
use tiltgraph::{Report, arrow};

use crate::errors::failed;

#[pyclass(module = "tiltgraph._native", frozen)]
pub struct Batches(pub arrow::Table);

pub type Tables = BTreeMap<&'static str, Batches>;

pub fn by_name(tables: BTreeMap<Report, arrow::Table>) -> Tables {
    tables.into_iter().map(|(report, batches)| (report.name(), Batches(batches))).collect()
}

#[pymethods]
impl Batches {
    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let filled = self.0.clone().into_iter().filter(|batch| batch.num_rows() > 0);
        let reader = RecordBatchIterator::new(filled.map(Ok), self.0[0].schema());
        PyCapsule::new_with_value(
            py,
            FFI_ArrowArrayStream::new(Box::new(reader)),
            c"arrow_array_stream",
        )
    }

    fn columns(&self) -> Vec<String> {
        self.0[0].schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    fn values<'py>(&self, py: Python<'py>, column: &str) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for batch in &self.0 {
            let array = batch
                .column_by_name(column)
                .ok_or_else(|| PyKeyError::new_err(column.to_owned()))?;
            if let Some(counts) = array.as_primitive_opt::<Int64Type>() {
                counts.iter().try_for_each(|value| list.append(value))
            } else if let Some(decimals) = array.as_primitive_opt::<Float64Type>() {
                decimals.iter().try_for_each(|value| list.append(value))
            } else if let Some(flags) = array.as_boolean_opt() {
                flags.iter().try_for_each(|value| list.append(value))
            } else {
                array.as_string::<i32>().iter().try_for_each(|value| list.append(value))
            }?;
            py.check_signals()?;
        }
        Ok(list)
    }

    fn __len__(&self) -> usize {
        self.0.iter().map(RecordBatch::num_rows).sum()
    }
}

#[pyclass(module = "tiltgraph._native", frozen)]
pub struct Sums(pub arrow::Totals);

#[pymethods]
impl Sums {
    #[new]
    fn new(pickled: &[u8]) -> PyResult<Self> {
        arrow::Totals::from_bytes(pickled).map(Self).map_err(failed)
    }

    fn merged(&self, other: &Self) -> Self {
        let mut sums = self.0.clone();
        sums.merge(&other.0);
        Self(sums)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn tables(&self) -> Tables {
        by_name(self.0.tables())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u8>,)) {
        (py.get_type::<Self>(), (self.0.to_bytes(),))
    }
}
