//! Tables, and totals that add up.

use std::collections::BTreeMap;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, RecordBatchIterator, StringArray,
};
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_select::take::take_record_batch;
use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyList, PyType};
use tiltgraph::{Report, arrow};

use crate::errors::failed;
use crate::source::Tabulating;

#[pyclass(module = "tiltgraph._native", frozen)]
pub struct Batches(pub arrow::Table);

pub type Tables = BTreeMap<&'static str, Batches>;

pub fn by_name(tables: BTreeMap<Report, arrow::Table>) -> Tables {
    tables.into_iter().map(|(report, batches)| (report.name(), Batches(batches))).collect()
}

/// A column from Python. It is of the first of these types that takes all its values.
#[derive(FromPyObject)]
enum Values {
    Text(Vec<Option<String>>),
    Flags(Vec<Option<bool>>),
    Counts(Vec<Option<i64>>),
    Decimals(Vec<Option<f64>>),
}

impl Values {
    fn array(self) -> ArrayRef {
        match self {
            Self::Text(values) => Arc::new(StringArray::from(values)),
            Self::Flags(values) => Arc::new(BooleanArray::from(values)),
            Self::Counts(values) => Arc::new(Int64Array::from(values)),
            Self::Decimals(values) => Arc::new(Float64Array::from(values)),
        }
    }
}

fn bad_table(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn batch_of(columns: impl Iterator<Item = (String, ArrayRef)>) -> PyResult<RecordBatch> {
    let nullable = columns.map(|(name, array)| (name, array, true));
    RecordBatch::try_from_iter_with_nullable(nullable).map_err(bad_table)
}

#[pymethods]
impl Batches {
    #[new]
    fn new(pickled: &[u8]) -> PyResult<Self> {
        let batches = StreamReader::try_new(pickled, None).and_then(Iterator::collect);
        batches.map(Self).map_err(bad_table)
    }

    #[staticmethod]
    fn of_columns(columns: Vec<(String, Values)>) -> PyResult<Self> {
        Ok(Self(vec![batch_of(columns.into_iter().map(|(name, values)| (name, values.array())))?]))
    }

    /// The same rows with the columns of `more`, which has one part with a row for each board.
    fn joined(&self, more: &Self) -> PyResult<Self> {
        let widened = self.0.iter().map(|batch| {
            let numbers = batch["board"].as_primitive::<Int64Type>();
            let places = numbers.unary::<_, Int64Type>(|number| number - 1);
            let added = take_record_batch(&more.0[0], &places).map_err(bad_table)?;
            let names = self.columns().into_iter().chain(more.columns());
            batch_of(names.zip(batch.columns().iter().chain(added.columns()).cloned()))
        });
        widened.collect::<PyResult<_>>().map(Self)
    }

    /// The columns whose types differ from those of the `other` table.
    fn retyped(&self, other: &Self) -> Vec<String> {
        let pairs = self.0[0].schema_ref().fields().iter().zip(other.0[0].schema_ref().fields());
        pairs.filter(|(one, other)| one != other).map(|(field, _)| field.name().clone()).collect()
    }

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

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        let mut writer =
            StreamWriter::try_new(Vec::new(), &self.0[0].schema()).map_err(bad_table)?;
        self.0.iter().try_for_each(|batch| writer.write(batch)).map_err(bad_table)?;
        Ok((py.get_type::<Self>(), (writer.into_inner().map_err(bad_table)?,)))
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

    #[pyo3(signature = (*others))]
    fn merged(&self, others: Vec<PyRef<Self>>) -> Self {
        let mut sums = self.0.clone();
        others.iter().for_each(|other| sums.merge(&other.0));
        Self(sums)
    }

    fn settled(&self, tabulating: Tabulating) -> PyResult<Self> {
        let mut sums = self.0.clone();
        sums.settle_types(&tabulating.convert()?);
        Ok(Self(sums))
    }

    fn typed(&self, boards: &Batches) -> Batches {
        Batches(self.0.typed(&boards.0))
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
