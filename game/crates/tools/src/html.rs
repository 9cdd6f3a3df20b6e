//! What the HTML reports share.

/// Text as it must be written in a page, between tags or in a quoted attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The start of a page, up to and including its heading.
pub fn head(title: &str) -> String {
    format!(
        "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\"><title>Footwork: {title}</title>\n\
         <style>{}</style>\n<h1>{title}</h1>\n",
        include_str!("html.css"),
        title = escaped(title)
    )
}
