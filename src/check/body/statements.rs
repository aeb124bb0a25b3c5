//! Statements other than loops, `switch` and DML.

use super::{Checker, deeper, flow};
use crate::check::typed::{Expr, ExprKind, Place, Stmt, StmtKind, Try};
use crate::check::{MethodKind, Modifiers, Type};
use crate::syntax::Span;
use crate::syntax::ast::{self, Decl, DeclId, ExprId, Modifier, StmtId, UnOp};

/// Public code of older API versions has statements that can never run.
const REFUSES_UNREACHABLE: u32 = 41;

impl Checker {
    /// A statement with a scope of its own.
    pub(super) fn statement(&mut self, id: StmtId) -> Stmt {
        self.in_scope(self.tree[id].0.1, |checker| checker.statement_in_block(id))
    }

    pub(super) fn statements(&mut self, ids: &[StmtId]) -> Vec<Stmt> {
        let mut checked: Vec<Stmt> = Vec::with_capacity(ids.len());
        for &id in ids {
            let (span, written) = &self.tree[id];
            if matches!(written, ast::Stmt::Empty) {
                continue;
            }
            let statement = if matches!(written, ast::Stmt::Decl(_)) {
                self.statement_in_block(id)
            } else {
                self.statement(id)
            };
            if self.unit.file.api_version >= REFUSES_UNREACHABLE
                && statement.span.is_some()
                && checked.last().is_some_and(flow::always_jumps)
            {
                self.error(*span, "Unreachable statement");
            }
            checked.push(statement);
        }
        checked
    }

    pub(super) fn top_level_statements(&mut self) -> Vec<Stmt> {
        self.statements(self.class.statements())
    }

    fn statement_in_block(&mut self, id: StmtId) -> Stmt {
        let (span, written) = &self.tree[id];
        let kind = deeper(|| self.statement_kind(written, *span));
        let is_executable = !matches!(kind, StmtKind::Block(_) | StmtKind::Try(_));
        Stmt { kind, span: is_executable.then_some(*span) }
    }

    fn statement_kind(&mut self, written: &'static ast::Stmt, span: Span) -> StmtKind {
        match written {
            ast::Stmt::Empty | ast::Stmt::Error => StmtKind::Block(Vec::new()),
            ast::Stmt::Block(ids) => StmtKind::Block(self.statements(ids)),
            ast::Stmt::Expr(id) => StmtKind::Expr(self.effect(*id)),
            ast::Stmt::Decl(id) => self.declaration(*id),
            ast::Stmt::If(test, then, otherwise) => StmtKind::If(
                self.condition(*test),
                Box::new(self.statement(*then)),
                otherwise.map(|id| Box::new(self.statement(id))),
            ),
            ast::Stmt::While(test, body) => self.while_loop(*test, *body, true),
            ast::Stmt::DoWhile(body, test) => self.while_loop(*test, *body, false),
            ast::Stmt::For(head, body) => self.for_loop(head, *body, span),
            ast::Stmt::Switch(subject, arms) => self.switch(*subject, arms),
            ast::Stmt::Try(body, catches, finally) => self.try_statement(*body, catches, *finally, span),
            ast::Stmt::Return(value) => self.return_statement(*value, span),
            ast::Stmt::Throw(id) => {
                let thrown = self.expression(*id);
                if !self.is_exception(thrown.ty) {
                    self.error(
                        thrown.span,
                        format!("Throw expression must be of type exception: {}", thrown.ty),
                    );
                }
                StmtKind::Throw(thrown)
            }
            ast::Stmt::Break => self.jump(StmtKind::Break, span),
            ast::Stmt::Continue => self.jump(StmtKind::Continue, span),
            ast::Stmt::Dml { op, mode, records, key } => {
                StmtKind::Expr(self.dml(*op, *mode, *records, key.as_deref(), span))
            }
            ast::Stmt::Merge(mode, master, duplicates) => {
                StmtKind::Expr(self.merge(*mode, *master, *duplicates, span))
            }
            ast::Stmt::RunAs(arguments, block) => StmtKind::RunAs(
                self.run_as_user(&self.tree[*arguments], span),
                Box::new(self.statement(*block)),
            ),
        }
    }

    /// An expression that stands as a statement, which must be one that does something.
    pub(super) fn effect(&mut self, id: ExprId) -> Expr {
        use ast::Expr as E;
        let errors_before = self.diagnostics.len();
        let (span, written) = &self.tree[self.without_parentheses(id)];
        // Nobody wants the old value, so `i++` need not keep it.
        let expr = match *written {
            E::Unary(UnOp::PostInc, operand) => self.unary(UnOp::PreInc, operand, *span),
            E::Unary(UnOp::PostDec, operand) => self.unary(UnOp::PreDec, operand, *span),
            _ => self.expression_or_void(id),
        };
        let acts = match written {
            E::Unary(op, _) => matches!(op, UnOp::PreInc | UnOp::PreDec | UnOp::PostInc | UnOp::PostDec),
            E::Assign(..) | E::Call(..) | E::MethodCall { .. } | E::ThisCall(_) | E::SuperCall(_) => true,
            E::New(..) | E::NewArray(..) | E::NewCollection(..) | E::NewMap(..) | E::Query(_) => true,
            _ => false,
        };
        if !acts && self.diagnostics.len() == errors_before {
            self.error(expr.span, "Expression cannot be a statement.");
        }
        expr
    }

    pub(super) fn declaration(&mut self, id: DeclId) -> StmtKind {
        let Decl::Vars(typed, variables) = &self.tree[id].1 else { return StmtKind::Block(Vec::new()) };
        let modifiers = Modifiers::read(self.unit, &typed.mods);
        // What a script or a trigger declares at its top level may be a member of it.
        let member = |name: Span| {
            self.class.members().variables.get(self.text(name)).copied().filter(|own| own.span == name)
        };
        let members: Vec<_> = variables.iter().map(|(name, _)| member(*name)).collect();
        let ty = members
            .first()
            .copied()
            .flatten()
            .map_or_else(|| self.resolve_type(&typed.ty), |member| member.ty);
        let is_misplaced = modifiers.is_static()
            || modifiers.stated_visibility().is_some()
            || modifiers.has(Modifier::Override);
        if is_misplaced && self.method.kind != MethodKind::Entry {
            self.error(self.tree[id].0, "A local variable can only be marked final or transient");
        }
        let mut assignments = Vec::new();
        for (&(name, initialiser), member) in variables.iter().zip(members) {
            let place = match member {
                Some(_) if modifiers.is_static() => continue,
                Some(member) => Place::Static(member),
                None => Place::Local(self.temporary()),
            };
            let value = self.in_scope(name.1, |checker| initialiser.map(|id| checker.expression_as(id, ty)));
            if let Place::Local(slot) = place {
                self.next_slot = slot;
                self.declare(self.text(name), name, ty);
                if let Some(local) = self.visible.last_mut().filter(|local| local.slot == slot) {
                    local.is_final = modifiers.has(Modifier::Final);
                }
            }
            assignments.push(Expr::new(
                ExprKind::Assign(place, Box::new(value.unwrap_or(Expr::null(name)))),
                ty,
                name,
            ));
        }
        assignments.pop().map_or(StmtKind::Block(Vec::new()), |last| StmtKind::Expr(last.after(assignments)))
    }

    fn jump(&mut self, kind: StmtKind, span: Span) -> StmtKind {
        if self.loop_depth == 0 {
            self.error(span, "Statement must be inside a loop");
        }
        kind
    }

    fn return_statement(&mut self, value: Option<ExprId>, span: Span) -> StmtKind {
        StmtKind::Return(match (value, self.method.returns) {
            (None, Type::Void) => None,
            (None, wanted) => Some(self.error(span, format!("Missing return value of type {wanted}"))),
            (Some(_), Type::Void) => Some(self.error(span, "Void method must not return a value")),
            (Some(id), wanted) => {
                let value = self.expression(id);
                Some(self.convert(value, wanted, "Illegal conversion"))
            }
        })
    }

    fn is_exception(&self, ty: Type) -> bool {
        ty.is_unknown()
            || ty.class().is_some_and(|class| class.is_exception() || class.unknown_part().is_some())
    }

    fn try_statement(
        &mut self,
        body: StmtId,
        catches: &[(ast::Param, StmtId)],
        finally: Option<StmtId>,
        span: Span,
    ) -> StmtKind {
        if catches.is_empty() && finally.is_none() {
            self.error(Span(span.0, span.0 + 3), "Try block must have at least one catch or finally block");
        }
        let mut attempt = Try { body: self.statement(body), catches: Vec::new(), finally: None };
        for (parameter, handler) in catches {
            let (ty, at) = (self.resolve_type(&parameter.typed.ty), Span::of(&parameter.typed.ty.name));
            if !self.is_exception(ty) {
                self.error(at, format!("Catch block variable must be of type exception: {ty}"));
            } else if !ty.is_unknown()
                && attempt
                    .catches
                    .iter()
                    .any(|(earlier, ..)| !earlier.is_unknown() && ty.is_subtype_of(*earlier))
            {
                self.error(at, format!("Exception type already caught: {ty}"));
            }
            let (slot, handler) = self.in_scope(self.tree[*handler].0.1, |checker| {
                (
                    checker.declare(checker.text(parameter.name), parameter.name, ty),
                    checker.statement(*handler),
                )
            });
            attempt.catches.push((ty, slot, handler));
        }
        attempt.finally = finally.map(|id| self.statement(id));
        StmtKind::Try(Box::new(attempt))
    }

    fn run_as_user(&mut self, arguments: &[ExprId], span: Span) -> Expr {
        let &[id] = arguments else {
            return self.error(span, "runAs requires a single argument of type User");
        };
        let user = self.expression(id);
        if user.ty.is_builtin("System.Version") {
            return self.unsupported(user.span, "System.runAs with a package version");
        }
        let wanted = self.program.schema.object("User").map_or(Type::Error, Type::Record);
        self.convert(user, wanted, "Illegal conversion")
    }
}
