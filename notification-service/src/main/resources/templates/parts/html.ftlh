<#-- Tables and inline styles, because that is what mail programs agree on. -->
<#macro page title preview="" greet=true name="" number="">
<!DOCTYPE html>
<html lang="${locale.tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>${title}</title>
</head>
<body style="margin:0;background:#f4f1ec">
<div style="display:none;max-height:0;overflow:hidden">${preview}</div>
<table role="presentation" width="100%" cellpadding="0" cellspacing="0"><tr>
<td align="center" style="padding:24px 12px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0"
 style="max-width:600px;font:15px/1.5 Helvetica,Arial,sans-serif;color:#26221d;text-align:left">
<tr><td style="padding:22px 28px;background:#24443b;border-radius:8px 8px 0 0;
 font:22px Georgia,serif;color:#fff">${shop.name}</td></tr>
<tr><td style="padding:28px;background:#fff;border-radius:0 0 8px 8px;word-break:break-word">
<h1 style="margin:0 0 16px;font:26px/1.25 Georgia,serif">${title}</h1>
<#if greet><p>${name?has_content?then(t("hello.name", name), t("hello"))}</p></#if>
<#nested>
</td></tr>
<tr><td style="padding:20px 28px;font-size:13px;color:#6b645a;text-align:center">
${number?has_content?then(t("questions.order", shop.contact, number), t("questions", shop.contact))}
</td></tr>
</table>
</td></tr></table>
</body>
</html>
</#macro>

<#macro banner number label value>
<table role="presentation" width="100%" cellpadding="14" cellspacing="0"
 style="margin:20px 0;background:#f4f1ec;border-radius:6px;font-size:15px"><tr>
<td><small style="color:#6b645a">${t("order")}</small><br><b>${number}</b></td>
<td align="right" nowrap><small style="color:#6b645a">${label}</small><br><b>${value}</b></td>
</tr></table>
</#macro>

<#macro button link label>
<table role="presentation" cellpadding="0" cellspacing="0" style="margin:24px 0"><tr>
<td style="background:#24443b;border-radius:6px"><a href="${link}"
 style="display:inline-block;padding:13px 24px;font-size:16px;font-weight:bold;color:#fff;text-decoration:none">${label}</a></td>
</tr></table>
</#macro>

<#macro heading>
<h2 style="margin:24px 0 4px;font:18px Georgia,serif"><#nested></h2>
</#macro>

<#macro goods lines>
<table width="100%" cellpadding="6" cellspacing="0" style="border-collapse:collapse;font-size:15px">
<tr style="border-bottom:2px solid #26221d;font-size:13px;white-space:nowrap">
<th align="left" style="padding-left:0">${t("order.item")}</th><th align="right">${t("order.quantity")}</th></tr>
<#list lines as line>
<tr valign="top" style="border-bottom:1px solid #e6e0d6">
<td style="padding:8px 0">${line.title}<#if line.sku??><br><small style="color:#6b645a">${line.sku}</small></#if></td>
<td align="right" nowrap style="padding-top:8px">${line.quantity}</td></tr>
</#list>
</table>
</#macro>

<#macro address parts>
<#list parts>
<@heading>${t("order.address")}</@heading>
<p style="margin:0"><#items as part>${part}<#sep><br></#items></p>
</#list>
</#macro>
