//! One view of XML and JSON, so that one reader serves both of Tiled's forms.
//!
//! An XML attribute and a JSON field are both a named value. Numbers are read from their text, so
//! `16`, `16.0` and `"16"` are alike. What is never asked for is never looked at.

mod json;
mod json_object;
mod numbers;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::rc::Rc;

pub(crate) use json::Json;
use json_object::JsonObject;
use math101_collide::glam::DVec2;
pub(crate) use numbers::{point_from_text, whole_numbers};

use crate::error::{LevelError, Result};
use crate::limits::{Budget, MAX_NUMBER};
use crate::names::quoted;

pub(crate) enum Document<'t> {
    Xml(roxmltree::Document<'t>),
    Json(&'t str),
}

impl<'t> Document<'t> {
    /// Goes by the content, so that the file's extension does not matter.
    pub(crate) fn parse(text: &'t str) -> Result<Self> {
        match text.trim_start().bytes().next() {
            Some(b'{') => check_markup(text, b"{").map(|()| Self::Json(text)),
            Some(b'<') => {
                check_markup(text, b"<=")?;
                // Old maps have a DOCTYPE. None defines entities, which can expand without bound.
                let allow_dtd = !text.contains("<!ENTITY");
                let options = roxmltree::ParsingOptions { allow_dtd, ..Default::default() };
                let document = roxmltree::Document::parse_with_options(text, options);
                document.map(Self::Xml).map_err(|error| match error {
                    roxmltree::Error::DtdDetected => {
                        LevelError::malformed("a level may not define XML entities")
                    }
                    roxmltree::Error::UnexpectedEndOfStream
                    | roxmltree::Error::UnclosedRootNode => {
                        LevelError::malformed("the XML is cut short").on_line(text.lines().count())
                    }
                    _ => LevelError::malformed(format!("the XML is broken: {error}"))
                        .on_line(error.pos().row as usize),
                })
            }
            Some(_) => Err(LevelError::malformed("this is neither XML nor a JSON object")),
            None => Err(LevelError::malformed("the file is empty")),
        }
    }

    pub(crate) fn root(&self) -> Result<Node<'_>> {
        match self {
            Self::Xml(document) => Ok(Node::Xml(document.root_element())),
            Self::Json(text) => Json::root(text),
        }
    }
}

/// Counts the `marks` that start something which a parser must keep.
fn check_markup(text: &str, marks: &[u8]) -> Result<()> {
    let mut budget = Budget::MARKUP;
    if text.len() as u64 <= budget.left() {
        return Ok(());
    }
    marks.iter().try_for_each(|&mark| {
        budget.spend(text.bytes().filter(|&byte| byte == mark).count() as u64)
    })
}

/// An XML element or a JSON object.
#[derive(Clone)]
pub(crate) enum Node<'t> {
    Xml(roxmltree::Node<'t, 't>),
    Json(Rc<JsonObject<'t>>),
}

pub(crate) type Nodes<'t> = Box<dyn Iterator<Item = Result<Node<'t>>> + 't>;

impl<'t> Node<'t> {
    /// `error`, on the line where this node starts.
    pub(crate) fn locate(&self, error: LevelError) -> LevelError {
        error.on_line(match self {
            Self::Xml(node) => node.document().text_pos_at(node.range().start).row as usize,
            Self::Json(object) => object.start.line(),
        })
    }

    pub(crate) fn error(&self, cause: impl Into<String>) -> LevelError {
        self.locate(LevelError::malformed(cause))
    }

    /// The element's tag, or the object's `type`.
    pub(crate) fn kind(&self) -> Cow<'t, str> {
        match self {
            Self::Xml(node) => node.tag_name().name().into(),
            Self::Json(..) => self.text("type"),
        }
    }

    /// A JSON field that is there and is not null. `None` in XML.
    pub(crate) fn field(&self, name: &str) -> Option<Json<'t>> {
        let Self::Json(object) = self else { return None };
        let field = object.fields.iter().rfind(|field| field.0 == name);
        field.map(|field| field.1).filter(|json| !json.is_null())
    }

    fn list(&self, name: &str) -> Option<&[Self]> {
        let Self::Json(object) = self else { return None };
        object.lists.iter().rfind(|list| list.0 == name).map(|list| &list.1[..])
    }

    /// Whether there is such a JSON field, and it is not null.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.field(name).is_some() || self.list(name).is_some()
    }

    fn value(&self, name: &str) -> Option<Cow<'t, str>> {
        match self {
            Self::Xml(node) => node.attribute(name).map(Cow::Borrowed),
            Self::Json(..) => self.field(name).map(Json::text),
        }
    }

    /// Empty if it is not there.
    pub(crate) fn text(&self, name: &str) -> Cow<'t, str> {
        self.value(name).unwrap_or_default()
    }

    /// Whether the value is true, or there is an element of this name.
    pub(crate) fn flag(&self, name: &str) -> bool {
        matches!(&*self.text(name), "true" | "1") || self.element(name).is_some()
    }

    fn number_in(
        &self,
        name: &str,
        range: RangeInclusive<f64>,
        is_whole: bool,
    ) -> Result<Option<f64>> {
        let Some(text) = self.value(name).filter(|text| !text.is_empty()) else { return Ok(None) };
        let is_right =
            |number: &f64| range.contains(number) && (!is_whole || number.fract() == 0.0);
        text.trim().parse().ok().filter(is_right).map(Some).ok_or_else(|| {
            let (text, whole) = (quoted(&text), if is_whole { "whole " } else { "" });
            let (least, most) = range.into_inner();
            self.error(format!(
                "`{name}` is {text}, but must be a {whole}number from {least} to {most}"
            ))
        })
    }

    pub(crate) fn number(&self, name: &str) -> Result<Option<f64>> {
        self.number_in(name, -MAX_NUMBER..=MAX_NUMBER, false)
    }

    pub(crate) fn integer(&self, name: &str, range: RangeInclusive<i32>) -> Result<Option<i32>> {
        let range = f64::from(*range.start())..=f64::from(*range.end());
        Ok(self.number_in(name, range, true)?.map(|number| number as i32))
    }

    /// A count or an id. Some tools write a gid with its top flag set as a negative number.
    pub(crate) fn bits(&self, name: &str) -> Result<Option<u32>> {
        let number = self.number_in(name, f64::from(i32::MIN)..=f64::from(u32::MAX), true)?;
        Ok(number.map(|number| number as i64 as u32))
    }

    /// Two numbers, each 0 if it is not there.
    pub(crate) fn pair(&self, x: &str, y: &str) -> Result<DVec2> {
        Ok(DVec2::new(self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)))
    }

    /// A JSON array of two numbers.
    pub(crate) fn point(&self, name: &str) -> Result<Option<DVec2>> {
        let Some(json) = self.field(name) else { return Ok(None) };
        let point = json.inside_array().and_then(point_from_text).map(Some);
        point.ok_or_else(|| {
            json.error(format!("`{name}` must be two numbers of up to {MAX_NUMBER}"))
        })
    }

    /// A tile's width or height, which must be there.
    pub(crate) fn side(&self, name: &str) -> Result<f64> {
        let side = self.number_in(name, 1.0..=MAX_NUMBER, false)?;
        side.ok_or_else(|| self.error(format!("`{name}` is missing")))
    }

    /// The first XML element of this name. `None` in JSON.
    pub(crate) fn element(&self, name: &str) -> Option<Self> {
        let Self::Xml(node) = self else { return None };
        node.children().find(|child| child.has_tag_name(name)).map(Self::Xml)
    }

    /// The first element, or the object in the field, of this name.
    pub(crate) fn child(&self, name: &str) -> Result<Option<Self>> {
        self.field(name).map_or(Ok(self.element(name)), |json| json.object().map(Some))
    }

    /// The elements that have one of `tags`, or the objects in the array `field`.
    pub(crate) fn children(&self, tags: &'static [&str], field: &str) -> Result<Nodes<'t>> {
        if let Self::Xml(node) = self {
            let children = node.children().filter(|child| tags.contains(&child.tag_name().name()));
            return Ok(Box::new(children.map(|child| Ok(Self::Xml(child)))));
        }
        Ok(match self.list(field).map(<[Self]>::to_vec) {
            Some(list) => Box::new(list.into_iter().map(Ok)),
            None => Box::new(self.items(field)?.into_iter().map(Json::object)),
        })
    }

    /// The objects in the JSON array `field`.
    pub(crate) fn objects(&self, field: &str) -> Result<Nodes<'t>> {
        self.children(&[], field)
    }

    /// The values in the JSON array `field`, or none if it is not there.
    pub(crate) fn items(&self, field: &str) -> Result<Vec<Json<'t>>> {
        self.field(field).map_or(Ok(Vec::new()), Json::array)
    }

    /// The text inside an XML element, without any comments.
    pub(crate) fn content(&self) -> Cow<'t, str> {
        let Self::Xml(node) = self else { return Cow::default() };
        let texts = node.children().filter(roxmltree::Node::is_text).filter_map(|text| text.text());
        texts.map(Cow::Borrowed).reduce(|all, next| all + next).unwrap_or_default()
    }
}
