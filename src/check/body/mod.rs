//! Checks the code of one method and builds its typed tree.

mod access;
mod assignment;
mod calls;
mod construction;
mod conversion;
mod database;
mod expressions;
mod flow;
mod locals;
mod loops;
mod names;
mod operators;
mod overloads;
mod schema_names;
mod statements;
mod switch;

use super::typed::{Body, Constant, Expr, ExprKind, Local, Place, Slot, Stmt, StmtKind, deeper};
use super::{
    ClassRef, Definition, Method, MethodKind, MethodRef, Program, Step, Type, TypeScope, Unit, VariableRef,
};
use crate::name::NameMap;
use crate::syntax::ast::{self, BinOp, Tree};
use crate::syntax::{Diagnostic, Span};

impl Method {
    /// Checked once, on first use. Only a body with no errors may run.
    pub fn body(&'static self) -> &'static Body {
        self.checked.get_or_init(|| self.check())
    }

    pub(super) fn check(&'static self) -> Body {
        Checker::new(self).check()
    }
}

struct Checker {
    method: MethodRef,
    class: ClassRef,
    unit: &'static Unit,
    program: &'static Program,
    tree: &'static Tree,
    diagnostics: Vec<Diagnostic>,
    /// The locals that can be seen, innermost last.
    visible: Vec<Local>,
    /// Those whose block has ended.
    retired: Vec<Local>,
    /// The offset of the last string that has each `:name`.
    bound_in_strings: NameMap<u32>,
    next_slot: Slot,
    /// The slots below this one are not used again.
    kept_slots: Slot,
    frame_size: usize,
    loop_depth: usize,
    /// The field whose initial value is being checked.
    initialising: Option<VariableRef>,
    /// The null tests of the `?.` operators in the chain being checked, each of which skips all the rest.
    guards: Vec<Expr>,
}

impl Expr {
    fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        Expr { kind, ty, span }
    }

    fn constant(constant: Constant, ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::Constant(constant), ty, span)
    }

    fn null(span: Span) -> Expr {
        Expr::constant(Constant::Null, Type::Null, span)
    }

    fn string(text: impl Into<String>, span: Span) -> Expr {
        Expr::constant(Constant::Str(text.into()), Type::String, span)
    }

    fn local(slot: Slot, ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::Read(Place::Local(slot)), ty, span)
    }

    fn store(slot: Slot, value: Expr) -> Expr {
        let (ty, span) = (value.ty, value.span);
        Expr::new(ExprKind::Assign(Place::Local(slot), Box::new(value)), ty, span)
    }

    fn tested_for_null(self) -> Expr {
        let span = self.span;
        Expr::new(
            ExprKind::Compare(BinOp::Same, Box::new(self), Box::new(Expr::null(span))),
            Type::Boolean,
            span,
        )
    }

    /// Gives null if `test` holds, and otherwise this.
    fn unless(self, test: Expr) -> Expr {
        let (ty, span) = (self.ty, self.span);
        Expr::new(ExprKind::Conditional(Box::new(test), Box::new(Expr::null(span)), Box::new(self)), ty, span)
    }

    /// Evaluates `before` and then gives this.
    fn after(self, mut before: Vec<Expr>) -> Expr {
        if before.is_empty() {
            return self;
        }
        let (ty, span) = (self.ty, self.span);
        before.push(self);
        Expr::new(ExprKind::Sequence(before), ty, span)
    }
}

impl Stmt {
    fn unwritten(kind: StmtKind) -> Stmt {
        Stmt { kind, span: None }
    }

    fn evaluate(expr: Expr) -> Stmt {
        Stmt::unwritten(StmtKind::Expr(expr))
    }
}

impl Checker {
    fn new(method: MethodRef) -> Checker {
        let class = method.owner;
        let first_slot = usize::from(!method.is_static());
        Checker {
            method,
            class,
            unit: class.unit,
            program: class.program(),
            tree: class.unit.tree(),
            diagnostics: Vec::new(),
            visible: Vec::new(),
            retired: Vec::new(),
            bound_in_strings: NameMap::default(),
            next_slot: first_slot,
            kept_slots: 0,
            frame_size: first_slot,
            loop_depth: 0,
            initialising: None,
            guards: Vec::new(),
        }
    }

    fn check(mut self) -> Body {
        let method = self.method;
        let statements = self.in_scope(u32::MAX, |checker| {
            for parameter in &method.parameters {
                checker.declare(parameter.name, parameter.span, parameter.ty);
            }
            match &method.definition {
                Definition::Absent | Definition::Native(_) => Vec::new(),
                Definition::Forward => checker.forwarding_constructor(),
                Definition::Block(block) if method.kind == MethodKind::Constructor => {
                    checker.constructor(*block)
                }
                Definition::Block(block) => checker.method_body(*block),
                Definition::Steps(steps) => steps.iter().map(|step| checker.step(*step)).collect(),
                Definition::TopLevel => checker.top_level_statements(),
            }
        });
        Body { statements, frame_size: self.frame_size, locals: self.retired, diagnostics: self.diagnostics }
    }

    fn method_body(&mut self, block: ast::StmtId) -> Vec<Stmt> {
        let body = self.statement(block);
        let returns = self.method.returns;
        if returns != Type::Void && !self.unit.is_malformed() && flow::may_fall_off(&body) {
            self.report(Diagnostic::error(
                self.method.span,
                format!("Missing return statement required return type: {returns}"),
            ));
        }
        vec![body]
    }

    fn step(&mut self, step: Step) -> Stmt {
        match step {
            Step::Run(block) => self.statement(block),
            Step::Assign(variable, value) => {
                self.initialising = Some(variable);
                let value = self.expression_as(value, variable.ty);
                self.initialising = None;
                let span = Span(variable.span.0, value.span.1);
                let place = self.storage(variable, self.this(span));
                let assignment = Expr::new(ExprKind::Assign(place, Box::new(value)), variable.ty, span);
                Stmt { kind: StmtKind::Expr(assignment), span: Some(span) }
            }
        }
    }

    fn text(&self, span: Span) -> &'static str {
        self.unit.text(span)
    }

    fn types(&self) -> TypeScope {
        TypeScope::within(self.class)
    }

    fn resolve_type(&mut self, written: &ast::Type) -> Type {
        self.types().resolve(&self.unit.file.source.text, written, &mut self.diagnostics)
    }

    fn this(&self, span: Span) -> Expr {
        Expr::local(0, Type::Class(self.class), span)
    }

    /// Gives an expression to stand for the faulty code.
    fn report(&mut self, diagnostic: Diagnostic) -> Expr {
        let expr = Expr::new(ExprKind::Invalid(None), Type::Error, diagnostic.span);
        self.diagnostics.push(diagnostic);
        expr
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> Expr {
        self.report(Diagnostic::error(span, message))
    }

    /// Gives an expression that stops the run, for valid code that apexbox cannot run.
    fn unsupported(&mut self, span: Span, feature: &str) -> Expr {
        let diagnostic = Diagnostic::unsupported(span, feature);
        let expr = Expr::new(ExprKind::Unsupported(diagnostic.message.clone()), Type::opaque(feature), span);
        self.diagnostics.push(diagnostic);
        expr
    }

    /// Stands for a member of a type that is opaque, broken or only partly known. `None` for any other type.
    fn member_of_unknown(&mut self, ty: Type, member: &str, span: Span) -> Option<Expr> {
        let class = self.program.class_of(ty);
        Some(match class.map_or(ty.is_unknown().then_some(ty), |class| class.unknown_part())? {
            // What comes of an opaque type keeps its name, so that one gap is reported once.
            Type::Opaque(name) if ty.is_unknown() => self.unsupported(span, name),
            Type::Opaque(name) => self.unsupported(span, &format!("{name}.{member}")),
            _ => Expr::new(ExprKind::Invalid(class), Type::Error, span),
        })
    }
}
