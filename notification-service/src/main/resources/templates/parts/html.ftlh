<#-- Tables and inline styles, because that is what mail programs agree on. -->
<#macro page title preview>
<!DOCTYPE html>
<html lang="en">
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
<p>Hello<#if (order.customerName)??> ${order.customerName}</#if>,</p>
<#nested>
</td></tr>
<tr><td style="padding:20px 28px;font-size:13px;color:#6b645a;text-align:center">
Questions? Write to <a href="mailto:${shop.contact}" style="color:#24443b">${shop.contact}</a><#if order??>
and quote order ${order.number}</#if>.
</td></tr>
</table>
</td></tr></table>
</body>
</html>
</#macro>

<#macro banner label value>
<table role="presentation" width="100%" cellpadding="14" cellspacing="0"
 style="margin:20px 0;background:#f4f1ec;border-radius:6px;font-size:15px"><tr>
<td><small style="color:#6b645a">Order</small><br><b>${order.number}</b></td>
<td align="right" nowrap><small style="color:#6b645a">${label}</small><br><b>${value}</b></td>
</tr></table>
</#macro>

<#macro item line>
<td style="padding:8px 0">${line.title}<#if line.sku??><br><small style="color:#6b645a">${line.sku}</small></#if></td>
</#macro>
