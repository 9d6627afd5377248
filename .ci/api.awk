# Turns rustdoc's page for an item into lines: its declaration, members, and implementations.

function plain(html) {
    gsub(/<summary[^>]*>.*<\/summary>/, "", html)
    gsub(/<a href="#" class="tooltip"[^>]*>[^<]*<\/a>/, "", html)
    gsub(/<div[^>]*>|<\/div>/, " ", html)
    gsub(/<[^>]*>/, "", html)
    gsub(/&lt;/, "<", html); gsub(/&gt;/, ">", html); gsub(/&amp;/, "\\&", html)
    gsub(/&#39;/, "'", html); gsub(/&quot;/, "\"", html)
    gsub(/[ \n]+/, " ", html)
    gsub(/\( /, "(", html); gsub(/, \)/, ")", html)
    # Parameters' names, constants' values and private fields are no part of the promise.
    gsub(/\([a-z_]+: /, "(", html); gsub(/, [a-z_]+: /, ", ", html)
    if (html ~ /^pub const [A-Z]/) sub(/( = |;).*/, "", html)
    sub(/\(\/\* private fields \*\/\);/, " { private fields }", html)
    sub(/^ /, "", html); sub(/,? ?$/, "", html)
    return html
}

function before(text, mark) {
    return index(text, mark) ? substr(text, 1, index(text, mark) - 1) : text
}

function after(text, mark) {
    return index(text, mark) ? substr(text, index(text, mark) + length(mark)) : ""
}

BEGIN { RS = "\001" }

# A page that only redirects.
!index($0, "item-decl") { next }

{
    path = FILENAME
    sub(/^\.\//, "", path); sub(/\.html$/, "", path); sub(/[a-z]+\./, "", path); gsub(/\//, "::", path)
    if (!index(before($0, "item-decl"), "src/" crate "/")) {
        print path ": from another crate"
        next
    }
    declaration = plain(before(after($0, "<pre class=\"rust item-decl\">"), "</pre>"))
    is_open = declaration ~ /private fields/
    head = before(declaration, " {")
    # Adding to an enum or a struct that shows all of itself breaks a `match` or a literal.
    is_closed = head ~ /^pub (enum|struct) / && !is_open
    print path ": " (is_closed ? declaration : head)

    count = split(before($0, "id=\"blanket-implementations\""), parts, /<(section|span|h2) id="/)
    owner = ""
    for (number = 2; number <= count; number++) {
        part = parts[number]
        id = before(part, "\"")
        header = plain(before(after(part, "class=\"code-header\">"), "</h"))
        if (id ~ /^required-/) owner = "required "
        else if (id ~ /^provided-/) owner = "provided "
        else if (id ~ /^(implementors|foreign-impls)/) owner = ""
        else if (id ~ /^structfield\./) print path ": field " plain(before(after(part, "<code>"), "</code>"))
        else if (id ~ /^variant\.[^.]*\.field\./) print path ": " before(after(id, "."), ".") " field " plain(before(after(part, "<code>"), "</code>"))
        else if (id ~ /^variant\.[^.]*$/) print path ": variant " header
        else if (id ~ /^impl-/) {
            is_trait = id ~ /-for-/
            owner = header ": "
            if (is_trait && header !~ /[ ](![A-Z]|Freeze |StructuralPartialEq |UnsafeUnpin )/) print path ": " header
        } else if (header != "" && (owner !~ /^impl/ || !is_trait || id ~ /^associatedtype/)) print path ": " owner header
    }
}
