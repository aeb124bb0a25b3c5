//! `Exception` and the platform's kinds of it.

use super::in_apex;
use crate::runtime::{BuiltinClass, Member, native};

static MEMBERS: &[Member] = &[
    native("virtual String getTypeName()", "The qualified name of its class.", |_, args| {
        Ok(args.this.object()?.class().qualified_name.as_str().into())
    }),
    native("virtual String getStackTraceString()", "The calls in progress when it was made.", |m, args| {
        let trace = args.this.object()?.stack_trace();
        m.work(trace.len() / 4)?;
        Ok(trace.into())
    }),
    native("virtual Integer getLineNumber()", "The line on which it was made.", |_, args| {
        Ok(args.this.object()?.trace().first().map_or(-1, |frame| frame.line() as i32).into())
    }),
    native("private Boolean isBuiltIn()", "", |_, args| Ok(args.this.object()?.class().is_builtin().into())),
];

/// `Exception`, then each kind of it that adds nothing.
macro_rules! exceptions {
    ($($name:ident)*) => {&[
        BuiltinClass { name: "System.Exception", source: include_str!("Exception.cls"), natives: &[MEMBERS] },
        $(in_apex(concat!("System.", stringify!($name)), concat!("class ", stringify!($name), " extends Exception {}"))),*
    ]};
}

pub static CLASSES: &[BuiltinClass] = exceptions! {
    AssertException AsyncException BigObjectException CalloutException DataWeaveScriptException DmlException
    DuplicateMessageException EmailException EmailTemplateRenderException ExternalObjectException
    FatalCursorException FinalException FlowException FormulaEvaluationException FormulaValidationException
    HandledException IllegalArgumentException InvalidHeaderException InvalidParameterValueException
    InvalidReadOnlyUserDmlException JSONException LicenseException LimitException ListException MathException
    NoAccessException NoDataFoundException NoSuchElementException NullPointerException PolyglotException
    ProcedureException QueryException RequiredFeatureMissingException SearchException SecurityException
    SerializationException SObjectException StringException TouchHandledException TransientCursorException
    TypeException UnexpectedException UnsupportedOperationException VisualforceException WaveTemplateException
    XmlException
};
