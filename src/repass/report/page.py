"""Blocks as one HTML page, with no script and nothing fetched from elsewhere."""

from collections.abc import Sequence

import jinja2

from repass.report.content import Block

_STYLE = """
body { max-width: 58rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; color: #1c1c1c;
  background: #fff; font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: break-word; }
h1, h2, h3 { font-family: Charter, Georgia, serif; line-height: 1.2; }
h1 { font-size: clamp(1.6rem, 5vw, 2.2rem); }
h2 { margin-top: 3rem; padding-bottom: .3rem; border-bottom: 2px solid #1c1c1c; }
h3 { margin: 2.5rem 0 .6rem; }
h4 { margin: 1.8rem 0 .3rem; }
p { margin: .6rem 0; }
li { margin: .3rem 0; }
a { color: #005c91; }
img { display: block; width: 100%; height: auto; }
code, pre { font: .85em/1.5 ui-monospace, monospace; }
pre { padding: .7rem; background: #f4f4f2; white-space: pre-wrap; }
.notice { padding: .6rem .9rem; border-left: 4px solid #e69f00; background: #fdf6e7; }
.scroll { margin: .8rem 0; overflow-x: auto; }
table { border-collapse: collapse; border-block: 1.5px solid #1c1c1c; font-size: .9rem;
  font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; text-align: left; vertical-align: baseline; }
th { border-bottom: 1px solid #1c1c1c; vertical-align: bottom; }
tr + tr.group { border-top: 1px solid #ddd; }
.r { text-align: right; }
td.r { white-space: nowrap; }
td code { overflow-wrap: anywhere; }
details { margin: .5rem 0; padding: .4rem .8rem; border: 1px solid #ddd; border-radius: 4px; }
summary { cursor: pointer; font-weight: 600; }
.verdict { padding: .1rem .5rem; border-radius: 1rem; background: #e9e9e9; font-size: .85rem;
  font-weight: 600; white-space: nowrap; }
.reproduced { background: #d3e9f7; color: #00446b; }
.not-reproduced { background: #a84300; color: #fff; }
.mixed { background: #fbe5b0; color: #5c4000; }
.not-tested { background: none; color: #595959; }
@media (max-width: 40rem) {
  table { font-size: .8rem; }
  th, td { padding: .25rem .3rem; }
  details { padding: .4rem; }
  .verdict { padding: .1rem .35rem; font-size: .72rem; }
}
"""

_TEMPLATE = """\
{% macro inline(part) -%}
  {% if kind(part) == "Link" %}<a href="{{ part.target }}">{{ part.text }}</a>
  {%- elif kind(part) == "Code" %}<code>{{ part.text }}</code>
  {%- elif kind(part) == "Verdict" -%}
    <span class="verdict {{ part.text | replace(" ", "-") }}">{{ part.text }}</span>
  {%- else %}{{ part }}{% endif %}
{%- endmacro %}
{% macro cells(tag, parts, align) -%}
  {% for part in parts -%}
    <{{ tag }}{% if align[loop.index0] == "r" %} class="r"{% endif %}>{{ inline(part) }}</{{ tag }}>
  {%- endfor %}
{%- endmacro %}
<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ title }}</title>
<style>{{ style | safe }}</style>
</head>
<body>
<main>
{% for block in blocks recursive %}
{% if kind(block) == "Heading" %}
<h{{ block.level }}{{ {"id": block.anchor or none} | xmlattr }}>
  {{- block.text }}</h{{ block.level }}>
{% elif kind(block) == "Paragraph" %}
<p>{% for part in block.parts %}{{ inline(part) }}{% endfor %}</p>
{% elif kind(block) == "Notice" %}
<p class="notice">{{ block.text }}</p>
{% elif kind(block) == "Bullets" %}
<ul>{% for line in block.lines %}<li>{{ line }}</li>{% endfor %}</ul>
{% elif kind(block) == "Listing" %}
<pre>{{ block.text }}</pre>
{% elif kind(block) == "Picture" %}
<a href="{{ block.path }}"><img src="{{ block.path }}" alt="{{ block.description }}"></a>
{% elif kind(block) == "Table" %}
<div class="scroll" tabindex="0"><table>
<thead><tr>{{ cells("th", block.header, block.align) }}</tr></thead>
<tbody>
{% for row in block.rows %}
<tr{% if row[0] %} class="group"{% endif %}>{{ cells("td", row, block.align) }}</tr>
{% endfor %}
</tbody>
</table></div>
{% elif kind(block) == "Folded" %}
<details><summary>{{ block.summary }}</summary>
{{ loop(block.blocks) }}</details>
{% endif %}
{% endfor %}
</main>
</body>
</html>

"""


def to_html(title: str, blocks: Sequence[Block]) -> str:
    template = jinja2.Template(
        _TEMPLATE, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    return template.render(
        title=title, style=_STYLE, blocks=blocks, kind=lambda block: type(block).__name__
    )
