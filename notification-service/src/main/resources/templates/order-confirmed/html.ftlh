<#import "/parts/html.ftlh" as layout>
<#assign money = locale.money currency = order.currency>
<#assign total = money(order.total, currency) text = t("order-confirmed.text", order.number)>
<@layout.page title=t("order-confirmed.title") preview=text name=order.customerName! number=order.number>
<p>${text}</p>
<@layout.banner order.number t("order-confirmed.total." + order.paymentTerms) total/>
<table width="100%" cellpadding="6" cellspacing="0" style="border-collapse:collapse;font-size:15px">
<tr style="border-bottom:2px solid #26221d;font-size:13px;white-space:nowrap">
<th align="left" style="padding-left:0">${t("order.item")}</th><th align="right">${t("order.amount")}</th></tr>
<#list order.lines as line>
<tr valign="top" style="border-bottom:1px solid #e6e0d6">
<td style="padding:8px 0">${line.title}<br><small style="color:#6b645a">${line.quantity} × ${money(line.unitPrice, currency)}<#if line.sku??> · ${line.sku}</#if></small></td>
<td align="right" nowrap style="padding-top:8px">${money(line.total, currency)}</td></tr>
</#list>
<#list order.sums as sum>
<tr><td align="right">${t("order." + sum.kind)}</td><td align="right" nowrap>${money(sum.amount, currency)}</td></tr>
</#list>
<tr style="font-size:18px;font-weight:bold"><td align="right">${t("order.total")}</td>
<td align="right" nowrap>${total}</td></tr>
<#if order.includedTax??>
<tr><td colspan="2" align="right"><small style="color:#6b645a">${t("order.included-tax", money(order.includedTax, currency))}</small></td></tr>
</#if>
</table>
<@layout.address order.address/>
</@layout.page>
